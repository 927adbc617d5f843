"""The engine seam: the only Python that knows an engine."""

from typing import Any

from dbt_winnow.engines.base import Column, Engine, Kind
from dbt_winnow.engines.duckdb import DuckDB
from dbt_winnow.errors import WinnowError

__all__ = ["Column", "Engine", "Kind", "engine_for"]

ENGINES = {"duckdb": DuckDB}


def engine_for(adapter: Any) -> Engine:
    if adapter.type() not in ENGINES:
        raise WinnowError(
            f"winnow does not support the adapter '{adapter.type()}'. Use a target of: {', '.join(ENGINES)}."
        )
    return ENGINES[adapter.type()](adapter)
