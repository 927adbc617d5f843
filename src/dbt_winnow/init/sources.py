"""The table that a pipeline starts from, and how its raw model stages that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dbt_winnow.engines import Engine, Kind
from dbt_winnow.engines.base import Column
from dbt_winnow.errors import WinnowError
from dbt_winnow.load.batches import LINEAGE

LANDING = "landing"
# What other loaders add to each row.
_SYNC_PREFIXES = ("_fivetran_", "_airbyte_", "_dlt_", "_sdc_")
_SYNC_IDS = ("_airbyte_raw_id", "_dlt_id", "_fivetran_id")
_SYNC_TIMES = ("_fivetran_synced", "_airbyte_extracted_at", "_sdc_batched_at")
COPY = "copy_number"


@dataclass(frozen=True)
class Source:
    schema: str
    table: str
    # The arguments of `stage`, after the relation.
    staging: Mapping[str, Any] = field(default_factory=dict)
    # If rows repeat in every column: SQL for those columns. A model before raw then numbers the copies.
    repeated_in: Sequence[str] = ()


def own_columns(columns: Sequence[Column]) -> list[Column]:
    """Without those that a loader has added."""
    return [
        one for one in columns if one.name.lower() not in LINEAGE and not one.name.lower().startswith(_SYNC_PREFIXES)
    ]


def evidence_condition(columns: Sequence[Column]) -> str:
    """A line that could not be split says nothing about its columns."""
    return "_raw_line is null" if any(one.name.lower() == "_raw_line" for one in columns) else "1 = 1"


def staged(engine: Engine, source: Source, likely_key: str | None) -> Source:
    """With the arguments that give each row an id and a batch."""
    relation = engine.relation(source.schema, source.table)
    columns = {one.name.lower(): one for one in engine.columns(relation)}
    staging: dict[str, Any] = {} if "_batch_id" in columns else {"batch": 1}
    times = [columns[name].name for name in _SYNC_TIMES if name in columns and columns[name].is_time]
    staging |= {"loaded_at": times[0]} if times and "_loaded_at" not in columns else {}
    if "input_id" in columns:
        if columns["input_id"].kind is not Kind.EXACT or _has_repeats(engine, relation, [columns["input_id"].sql]):
            mend = "Make a view in which that column has another name, and give the view to --source."
            raise WinnowError(f"{source.table} has a column input_id that does not number its rows. {mend}")
        return replace(source, staging=staging)

    texts = {
        one.name: f"cast({one.sql} as {engine.text_type})" if one.kind is Kind.OTHER else one.sql
        for one in columns.values()
    }
    keys = [[columns[name].name] for name in _SYNC_IDS if name in columns] + (
        [[likely_key, *times[:1]]] if likely_key else []
    )
    for key in [*keys, list(texts)]:
        if not _has_repeats(engine, relation, [texts[name] for name in key]):
            return replace(source, staging={"key": key, **staging})
    return replace(source, staging={"key": [*texts, COPY], **staging}, repeated_in=list(texts.values()))


def _has_repeats(engine: Engine, relation: str, columns: Sequence[str]) -> bool:
    repeats = f"select count(*) as copies from {relation} group by {', '.join(columns)} having count(*) > 1"
    return bool(engine.value(f"select count(*) from ({repeats}) as repeats"))
