"""The engine seam: the only Python that knows an engine."""

from importlib.metadata import entry_points
from typing import Any

from dbt_winnow.engines.base import Column, ColumnChange, Engine, Kind, Rows, Task, TransactionalEngine
from dbt_winnow.engines.staged import StagedEngine
from dbt_winnow.errors import WinnowError

__all__ = [
    "Column",
    "ColumnChange",
    "Engine",
    "Kind",
    "Rows",
    "StagedEngine",
    "Task",
    "TransactionalEngine",
    "engine_for",
]


def engine_for(adapter: Any) -> Engine:
    """Any installed package can add one, under the name of its adapter."""
    known = entry_points(group="dbt_winnow.engines")
    if adapter.type() not in known.names:
        raise WinnowError(
            f"winnow does not support the adapter '{adapter.type()}'. "
            f"Use a target of: {', '.join(sorted(known.names))}. docs/dialect.md says how to add an engine."
        )
    engine: Engine = known[adapter.type()].load()(adapter)
    return engine
