"""Databricks, which speaks Spark's SQL, and has catalogs."""

from typing import Any

from dbt_winnow.engines.preview import PreviewEngine
from dbt_winnow.engines.spark import Spark


class Databricks(PreviewEngine, Spark):
    sqlglot_dialect = "databricks"
    title, loader = "Databricks", "COPY INTO"
    schema_word = "schema"
    # A SQL warehouse refuses most of Spark's settings.
    settings = ()

    @property
    def database(self) -> str:
        return str(self.adapter.config.credentials.database)

    def _executed(self, sql: str) -> Any:
        return self._handle.execute(sql)

    def schemas(self) -> list[str]:
        return [row[0] for row in self.run(f"show schemas in {self.quote(self.database)}")]

    def _storage(self, first_column: str | None) -> str:
        return ""
