"""What dbt would make of a model whose SQL still runs, but gives other columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from dbt_winnow.engines import Column, Kind
from dbt_winnow.nodes import calls

_ROUTING_MACROS = ("stage", "classify", "accepted", "rejected", "batches")


def _differences(before: Sequence[Column], after: Sequence[Column]) -> dict[str, list[str]]:
    old, new = ({column.name.lower(): column for column in side} for side in (before, after))
    return {
        "gains": [column.name for key, column in new.items() if key not in old],
        "loses": [column.name for key, column in old.items() if key not in new],
        "retypes": [
            f"{column.name} from {old[key].type} to {column.type}"
            for key, column in new.items()
            if key in old and _kind_of(old[key]) != _kind_of(column)
        ],
    }


def _kind_of(column: Column) -> object:
    """A view and a table can spell the same text differently."""
    return column.kind if column.kind is Kind.TEXT else column.type


def _schema_policy(node: Any) -> str | None:
    return str(node.config.on_schema_change) if node.config.materialized == "incremental" else None


def _grows(node: Any, before: Sequence[Column], after: Sequence[Column]) -> bool:
    """An incremental raw model adds new columns of text to its table."""
    found = _differences(before, after)
    gains_text = all(column.kind is Kind.TEXT for column in after if column.name in found["gains"])
    only_gains = gains_text and not found["loses"] and not found["retypes"]
    return only_gains and calls(node, "stage") and _schema_policy(node) != "fail"


def _in_words(differences: Mapping[str, list[str]]) -> str:
    return "; ".join(f"{verb} {', '.join(names)}" for verb, names in differences.items() if names)


def column_words(node: Any, before: Sequence[Column], after: Sequence[Column]) -> str:
    words = _in_words(_differences(before, after))
    waits = words and _schema_policy(node) == "ignore" and not _grows(node, before, after)
    return f"{words}, once it is fully refreshed" if waits else words


def obstacle(
    node: Any, before: Sequence[Column], after: Sequence[Column], *, builds_listed_columns: bool
) -> str | None:
    found = _differences(before, after)
    words = _in_words(found)
    if words and node.config.contract.enforced:
        return f"It {words}, which its enforced dbt contract refuses."
    is_routed = any(calls(node, macro) for macro in _ROUTING_MACROS)
    if words and _schema_policy(node) and is_routed and not _grows(node, before, after):
        return f"It {words}, so incremental routing stops until it is fully refreshed."
    if words and _schema_policy(node) == "fail":
        return f"It {words}, which `on_schema_change: fail` refuses."
    if found["loses"] and _schema_policy(node) == "ignore":
        return f"It {words}, so its next incremental insert fails. Refresh it fully, or set `on_schema_change`."
    is_listed = {name.lower() for name in found["loses"]} & {name.lower() for name in node.columns}
    if is_listed and builds_listed_columns and node.config.materialized not in ("view", "ephemeral"):
        return f"It {words}, but the adapter builds the columns that its YAML lists."
    return None


def key_expressions(node: Any) -> list[str]:
    """The columns that dbt reads by name when it adds to the table."""
    if node.config.materialized not in ("incremental", "snapshot"):
        return []
    given = [node.config.get(key) for key in ("unique_key", "updated_at", "check_cols", "event_time")]
    return [key for keys in given if keys and keys != "all" for key in ([keys] if isinstance(keys, str) else keys)]
