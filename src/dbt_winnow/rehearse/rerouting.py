"""Compares each contract with an earlier one, and routes today's raw rows under both."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from dbt_winnow.contracts import Contract
from dbt_winnow.engines import Engine
from dbt_winnow.errors import SqlError, WinnowError, WouldWriteError
from dbt_winnow.feed.batches import batches_in
from dbt_winnow.nodes import name_of, versioned
from dbt_winnow.pipelines import pipelines
from dbt_winnow.project import Project, dbt_errors
from dbt_winnow.rehearse.contract_changes import changed_fields, contract_changes
from dbt_winnow.rehearse.findings import (
    MOST_EXAMPLES,
    BatchChange,
    Broken,
    ContractFindings,
    Findings,
    Loss,
    Move,
    MovedInput,
    Remark,
)
from dbt_winnow.rehearse.losses import loss_in, without_values
from dbt_winnow.rehearse.moved_project import MovedProject
from dbt_winnow.sensitive import HIDDEN
from dbt_winnow.state import State
from dbt_winnow.terminal import ShowProgress


def rehearse_contracts(
    project: Project, model: str | None, state: State, findings: Findings, progress: ShowProgress, *, needs_one: bool
) -> None:
    with ExitStack() as cleanup:
        parsed = MovedProject(project, cleanup, state)
        wanted = model and parsed.find(model)
        # A bare name stands for every version here, so that a change to an older one is not passed over.
        chosen = [
            one.classified
            for one in pipelines(parsed)
            if not model
            or any(node is wanted or node.name == model for node in (one.classified, *one.clean, *one.rejected))
        ]
        if needs_one and not chosen:
            raise WinnowError(
                f"{model or 'The project'} has no contract to compare. Name a routed model, or omit --state."
            )
        if not chosen:
            return
        nodes = state.nodes()
        earlier = {key: node for key, node in nodes.items() if parsed.package.written_contract(node) is not None}
        parsed.find_sensitive(list(earlier.values()))
        for done, node in enumerate(chosen):
            progress(name_of(node), done, len(chosen))
            if node.unique_id in earlier:
                findings.contracts.append(_compared(parsed, node, earlier[node.unique_id], findings))
            else:
                findings.not_rehearsed.append(Remark(name_of(node), "The earlier manifest has no contract for it."))
        for key, node in earlier.items():
            if not model and key not in {one.unique_id for one in chosen}:
                findings.not_rehearsed.append(
                    Remark(_name_in_state(node), "Only the earlier manifest has a contract for it.")
                )
        progress("Done", 1, 1)


def _name_in_state(model: Mapping[str, Any]) -> str:
    return versioned(model["name"], model.get("version"))


def _compared(parsed: MovedProject, node: Any, earlier: Mapping[str, Any], findings: Findings) -> ContractFindings:
    with dbt_errors(f"read the earlier contract of {name_of(node)}"):
        old, new = parsed.package.contract(earlier), parsed.contract_of(node)
    changes = contract_changes(old, new, parsed.project.engine.sqlglot_dialect)
    is_owed = new.version <= old.version and any(change.needs_version for change in changes)
    moves, values, batches = None, [], []
    if changes:
        findings.affects(parsed.owner_of(node), name_of(node))
        if tables := _routed_both_ways(parsed, node, earlier, findings):
            changed = changed_fields(old, new)
            moves = [
                *_moves(parsed, "rejected", tables[1], tables[0], _raw_names(new, changed)),
                *_moves(parsed, "accepted", tables[0], tables[1], _raw_names(old, changed)),
            ]
            values = list(_altered(parsed.project.engine, *tables, changed & set(old.by_name) & set(new.by_name)))
            batches = list(_batch_changes(parsed, *tables))
            hides = partial(parsed.sensitive.hides, node.unique_id)
            moves = [replace(move, examples=[_screened(one, hides) for one in move.examples]) for move in moves]
            values = [without_values(loss) if hides(loss.column) else loss for loss in values]
    moves = moves if changes else []
    return ContractFindings(name_of(node), old.version, new.version, is_owed, changes, moves, values, batches)


def _screened(moved: MovedInput, hides: Callable[[str], bool]) -> MovedInput:
    return replace(moved, texts={name: HIDDEN if text and hides(name) else text for name, text in moved.texts.items()})


def _batch_changes(parsed: MovedProject, old: str, new: str) -> Iterator[BatchChange]:
    """Where batches are off, each counts as accepted."""
    earlier, later = ({batch.id: batch for batch in batches_in(parsed, table)} for table in (old, new))
    for key, batch in (earlier | later).items():
        was, now = (side[key].status if key in side else "accepted" for side in (earlier, later))
        if was != now:
            yield BatchChange(key, batch.file, was, now, batch.problem if key in later else None)


def _routed_both_ways(
    parsed: MovedProject, node: Any, earlier: Mapping[str, Any], findings: Findings
) -> tuple[str, str] | None:
    scratch, twin = parsed.scratch_for(node), deepcopy(node)
    twin.meta["data_contract"] = twin.config.meta["data_contract"] = parsed.package.written_contract(earlier)
    # The listed columns are those of the new contract.
    twin.columns = {}
    try:
        old = scratch.table("winnow_old_routing", parsed.sql_of(twin))
    except SqlError as error:
        findings.not_rehearsed.append(
            Remark(name_of(node), f"Today's rows cannot be routed by the earlier contract: {error}")
        )
        return None
    try:
        new = scratch.table("winnow_new_routing", parsed.sql_of(node))
    except WouldWriteError as error:
        findings.not_rehearsed.append(Remark(name_of(node), str(error)))
        return None
    except SqlError as error:
        findings.broken.append(Broken(name_of(node), "model", parsed.in_real_names(error)))
        return None
    if not scratch.engine.value(f"select count(*) from {new}"):
        findings.not_rehearsed.append(Remark(name_of(node), "It has no inputs, so no row was routed."))
        return None
    return old, new


def _raw_names(contract: Contract, changed: set[str]) -> list[str]:
    return [field.name for key, field in contract.by_name.items() if key in changed]


def _moves(parsed: MovedProject, now: str, rejecting: str, accepting: str, fields: Sequence[str]) -> Iterator[Move]:
    engine = parsed.project.engine
    rejecting = parsed.package.verdicts(rejecting, list(engine.quoted_names(rejecting)), fields)
    moved = (
        f"(select * from {rejecting}) as rejecting inner join {accepting} as accepting"
        " on rejecting.input_id = accepting.input_id"
        " where accepting.reject_reason is null and rejecting.reject_reason is not null"
    )
    counts = engine.run(f"select rejecting.reject_reason, count(*) from {moved} group by rejecting.reject_reason")
    quoted = engine.quoted_names(rejecting)
    shown = ["input_id", "reject_detail", *(quoted[f"raw_{name}".lower()] for name in fields)]
    for reason, rows in sorted(counts, key=lambda count: (-count[1], count[0])):
        examples = engine.run(
            f"select {', '.join(f'rejecting.{column}' for column in shown)} from {moved}"
            f" and rejecting.reject_reason = {engine.literal(reason)} order by rejecting.input_id limit {MOST_EXAMPLES}"
        )
        inputs = [MovedInput(key, detail, dict(zip(fields, texts, strict=True))) for key, detail, *texts in examples]
        yield Move(now, reason, rows, inputs)


def _altered(engine: Engine, old: str, new: str, fields: set[str]) -> Iterator[Loss]:
    """A row that both accept can still be read differently, as when day and month change places."""
    new_types = {column.name.lower(): column for column in engine.columns(new)}
    for column in engine.columns(old):
        if column.name.lower() not in fields:
            continue
        was, becomes = f"earlier.{column.sql}", f"later.{column.sql}"
        if new_types[column.name.lower()].kind is not column.kind:
            # Not every engine casts between any two kinds, but all read text.
            becomes = f"cast({becomes} as {engine.text_type})"
        loss = loss_in(
            engine,
            column,
            f"select {was} as was, {becomes} as becomes from {old} as earlier inner join {new} as later"
            " on earlier.input_id = later.input_id where earlier.reject_reason is null and later.reject_reason is null",
        )
        if loss.lost or loss.altered:
            yield loss
