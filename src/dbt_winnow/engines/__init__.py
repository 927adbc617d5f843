"""The engine seam: the only Python that knows an engine."""

from collections.abc import Callable
from typing import Any

from dbt_winnow.engines.base import Column, ColumnChange, Engine, Kind, Rows, TransactionalEngine
from dbt_winnow.engines.doris import Doris
from dbt_winnow.engines.duckdb import DuckDB
from dbt_winnow.engines.spark import Spark
from dbt_winnow.engines.warehouse import Warehouse
from dbt_winnow.errors import WinnowError

__all__ = ["Column", "ColumnChange", "Engine", "Kind", "Rows", "TransactionalEngine", "Warehouse", "engine_for"]

ENGINES: dict[str, Callable[[Any], TransactionalEngine | Warehouse]] = {
    "duckdb": DuckDB,
    "doris": Doris,
    "spark": Spark,
}


def engine_for(adapter: Any) -> TransactionalEngine | Warehouse:
    if adapter.type() not in ENGINES:
        raise WinnowError(
            f"winnow does not support the adapter '{adapter.type()}'. Use a target of: {', '.join(ENGINES)}."
        )
    return ENGINES[adapter.type()](adapter)
