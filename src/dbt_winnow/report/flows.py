"""Where each contract's inputs went, and why."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dbt_winnow.contract_words import promises
from dbt_winnow.contracts import Contract
from dbt_winnow.dbt_internals import DbtBaseException
from dbt_winnow.engines import Engine, Rows
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.feed.batches import Batch, batches_in
from dbt_winnow.nodes import Nodes, name_of
from dbt_winnow.pipelines import Pipeline
from dbt_winnow.report.origins import COLUMNS, DUPLICATE, Origins, origins_of
from dbt_winnow.report.runs import MOST_RUNS, Result
from dbt_winnow.report.samples import Sample

MALFORMED = "MALFORMED_INPUT"
MOST_CAUSES = 4
# Such a row has no fault of its own, so it does not lead to the cause.
_OF_THE_BATCH = ("BATCH_HELD", "BATCH_REPLACED", "BATCH_WITHDRAWN")


@dataclass(frozen=True)
class Reason:
    name: str
    rows: int
    # The words of `reject_detail`, with their rows, the most frequent first.
    causes: Sequence[tuple[str, int]]
    sample: Sample | None = None


@dataclass(frozen=True)
class Flow:
    model: str
    owner: str | None
    version: int | None = None
    promises: Sequence[tuple[str, str, str, str]] = ()
    # None if the classified model cannot be read.
    accepted: int | None = None
    reasons: Sequence[Reason] = ()
    notes: Sequence[str] = ()
    held: Sequence[Batch] = ()
    origins: Origins = field(default_factory=Origins)
    # The models that hold its rejected rows.
    rejected_models: Sequence[str] = ()
    # For each past run, its rows by reason. None stands for the accepted ones.
    runs: dict[datetime, dict[str | None, int]] = field(default_factory=dict)

    @property
    def selector(self) -> str:
        """For a shell."""
        return shlex.quote(self.model)

    @property
    def rejected(self) -> int:
        return sum(reason.rows for reason in self.reasons)

    @property
    def duplicates(self) -> int:
        return sum(reason.rows for reason in self.reasons if reason.name == DUPLICATE)

    @property
    def filtered(self) -> int:
        return self.rejected - self.duplicates

    @property
    def inputs(self) -> int:
        return (self.accepted or 0) + self.rejected


def flow_of(nodes: Nodes, pipeline: Pipeline, results: Sequence[Result], most_rows: int) -> Flow:
    engine, node = nodes.project.engine, pipeline.classified
    flow = Flow(name_of(node), nodes.owner_of(node), runs=_runs(node, results))
    flow = replace(flow, rejected_models=list(map(name_of, pipeline.rejected)))
    try:
        contract = nodes.contract_of(node)
        flow = replace(flow, version=contract.version, promises=promises(contract))
        relation = nodes.table(node).relation
        held = [batch for batch in batches_in(nodes, relation) if batch.is_held]
        fields = [field.name for field in contract.fields]
        relation = nodes.package.verdicts(relation, list(engine.quoted_names(relation)), fields)
        accepted, reasons = _counts(engine, relation)
        flow = replace(flow, accepted=accepted, reasons=reasons, held=held, notes=_held_back(nodes, pipeline, accepted))
        present = engine.quoted_names(relation)
        lineage = [name for name in COLUMNS if name in present and not nodes.sensitive.hides(node.unique_id, name)]
        flow = replace(flow, origins=origins_of(engine, relation, lineage))
        samples = _samples(engine, relation, contract, most_rows) if most_rows else {}
    except (WinnowError, DbtBaseException) as error:
        cause = f": {summary(error)}" if most_rows else "."
        return replace(flow, notes=[*flow.notes, f"{flow.model} cannot be read. Build it with `dbt build`{cause}"])
    return replace(flow, reasons=[replace(reason, sample=samples.get(reason.name)) for reason in reasons])


def _runs(node: Any, results: Sequence[Result]) -> dict[datetime, dict[str | None, int]]:
    runs: dict[datetime, dict[str | None, int]] = {}
    for result in results:
        if result.kind == "routing" and result.unique_id == node.unique_id:
            runs.setdefault(result.run_at, {})[result.name] = result.row_count or 0
    return dict(list(runs.items())[-MOST_RUNS:])


def _counts(engine: Engine, relation: str) -> tuple[int, list[Reason]]:
    # The details of these reasons hold values, and so differ from row to row.
    cause = f"""case reject_reason
        when '{DUPLICATE}' then 'has the same key as a row that was kept'
        when 'INVALID_CORRECTION' then 'its corrections disagree, or name no field'
        else reject_detail end"""
    counted = engine.run(f"""
        select reject_reason, cause, count(*)
        from (select reject_reason, {cause} as cause from {relation}) as causes
        group by reject_reason, cause""")
    causes: dict[str | None, list[tuple[str, int]]] = {}
    for reason, words, rows in sorted(counted, key=lambda row: (-row[2], row[1] or "")):
        causes.setdefault(reason, []).append((words, rows))
    reasons = [Reason(name, sum(rows for _, rows in found), _few(found)) for name, found in causes.items() if name]
    reasons.sort(key=lambda one: (one.name in _OF_THE_BATCH, -one.rows, one.name))
    return sum(rows for _, rows in causes.get(None, [])), reasons


def _few(causes: list[tuple[str, int]]) -> list[tuple[str, int]]:
    rest = causes[MOST_CAUSES:]
    if len(rest) < 2:
        return causes
    return [*causes[:MOST_CAUSES], (f"{len(rest)} other combinations", sum(rows for _, rows in rest))]


def _held_back(nodes: Nodes, pipeline: Pipeline, accepted: int) -> list[str]:
    """The gate may have kept the accepted rows from the clean table."""
    engine, notes = nodes.project.engine, []
    for clean in pipeline.clean:
        if clean.config.materialized in ("view", "ephemeral"):
            continue
        if not engine.has_table(clean.schema, clean.identifier):
            notes.append(f"{name_of(clean)} has not been built.")
        elif (rows := engine.value(f"select count(*) from {nodes.table(clean).relation}")) != accepted:
            notes.append(
                f"{name_of(clean)} holds {rows:,} rows, not these {accepted:,}. A check may have held it back."
            )
    return notes


def _samples(engine: Engine, relation: str, contract: Contract, most_rows: int) -> dict[str, Sample]:
    """For each reason, rows with their original text. Each of its causes gets one before any gets two."""
    present = engine.quoted_names(relation)
    lineage = [name for name in ("_file", "_row", "_raw_line") if name in present]
    raw = {field.name: f"raw_{field.name}" for field in contract.fields}
    texts = {name: present.get(column.lower()) or engine.quote(column) for name, column in raw.items()}
    shown = {"input_id": "input_id", **texts, **{name: name for name in [*lineage, "reject_detail"]}}
    rows = engine.run(f"""
        with turns as (
            select reject_reason, {", ".join(shown.values())},
                row_number() over (partition by reject_reason, reject_detail order by input_id) as _turn
            from {relation}
            where reject_reason is not null
        ),
        placed as (
            select *, row_number() over (partition by reject_reason order by _turn, input_id) as _place
            from turns
            where _turn <= {most_rows}
        )
        select reject_reason, {", ".join(shown.values())} from placed where _place <= {most_rows} order by input_id""")
    samples = {}
    for reason in {row[0] for row in rows}:
        # A line that could not be split has no cells, and no other has its text.
        empty = texts if reason == MALFORMED and "_raw_line" in lineage else ["_raw_line"]
        places = {name: place for place, name in enumerate(shown, 1) if name not in empty}
        cells = [tuple(row[place] for place in places.values()) for row in rows if row[0] == reason]
        samples[reason] = Sample.of(Rows(list(places), cells), last="reject_detail")
    return samples
