"""Batches, as `winnow.batches()` gives them and as a person names them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dbt_winnow.core.dbt_internals import NodeType
from dbt_winnow.core.engine import Rows
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.core.nodes import Nodes, calls

NULL = "null"
MOST_NAMED = 10


@dataclass(frozen=True)
class Batch:
    id: str
    file: str | None
    loaded_at: datetime | str | None
    status: str
    problem: str | None
    rows: int
    faulty_rows: int
    clean_rows: int
    # The one that the next build would follow, where that was asked for.
    decision: str | None
    # Its faulty rows that corrections have mended since the build, where that was asked for.
    mended_rows: int = 0

    @property
    def is_held(self) -> bool:
        return self.status == "held"


def batches_in(nodes: Nodes, classified: str) -> list[Batch]:
    """Returns the batches of a classified relation. There are none if batches are off."""
    engine = nodes.project.engine
    columns = list(engine.quoted_names(classified))
    if "_batch_status" not in columns:
        return []
    models = (model for model in nodes.of_type(NodeType.Model) if calls(model, "classify"))
    node = next((nodes.as_dict(one) for one in models if nodes.project.relation_of(one) == classified), None)
    return as_batches(engine.query(nodes.package.batches(classified, columns, node)))


def as_batches(rows: Rows) -> list[Batch]:
    """Returns the batches, the oldest first."""
    named = ({name.lower(): value for name, value in row.items()} for row in rows.as_dicts())
    batches = {batch.id: batch for batch in map(_batch, named)}
    return [batches[key] for key in in_order(batches)]


def _batch(row: dict[str, Any]) -> Batch:
    key = row.get("_key") or (NULL if row["batch_id"] is None else str(row["batch_id"]))
    counts = (int(row[name]) for name in ("input_rows", "faulty_rows", "clean_rows"))
    described = (row[name] for name in ("file", "loaded_at", "status", "problem"))
    fields: list[Any] = [key, *described, *counts, row.get("_decision")]
    return Batch(*fields)


def number_of(key: str) -> int | None:
    return int(key) if key.removeprefix("-").isdecimal() else None


def in_order(keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=lambda key: (key != NULL, number_of(key) is not None, number_of(key) or 0, key))


def batches_named(text: str, known: Sequence[str], model: str) -> list[str]:
    """Returns the batches that an id or a range names. A range may have gaps, but its ends must be known."""
    text = text.strip()
    if text in known:
        return [text]
    ends = re.fullmatch(r"(-?[0-9]+)\s*-\s*(-?[0-9]+)", text)
    keys = [_key(end) for end in (ends.groups() if ends else [text])]
    for key in keys:
        if key not in known:
            raise WinnowError(f"{model} has no batch {key}. Its batches are: {few(known) or 'none'}.")
    first, last = known.index(keys[0]), known.index(keys[-1])
    if first > last:
        raise WinnowError(f"The range {text} runs backwards. Write {keys[-1]}-{keys[0]}.")
    return list(known[first : last + 1])


def _key(text: str) -> str:
    number = number_of(text)
    return str(number) if number is not None else NULL if text.lower() == NULL else text


def few(keys: Sequence[str]) -> str:
    return ", ".join(keys if len(keys) <= MOST_NAMED else [keys[0], "…", *keys[1 - MOST_NAMED :]])
