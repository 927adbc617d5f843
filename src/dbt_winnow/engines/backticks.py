"""What the engines share that quote with backticks, call a schema a database, and have no level above it."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from dbt_winnow.engines.base import Column, Engine, Kind, Rows
from dbt_winnow.errors import SqlError, WinnowError, summary

_KINDS = {
    "boolean": Kind.BOOLEAN,
    "date": Kind.DATE,
    **dict.fromkeys(["string", "varchar", "char"], Kind.TEXT),
    **dict.fromkeys(["tinyint", "smallint", "int", "bigint", "largeint", "decimal"], Kind.EXACT),
    **dict.fromkeys(["float", "double"], Kind.FLOAT),
}


class BacktickEngine(Engine):
    text_type = "string"
    limits_text = True
    timestamp_type: str
    time_kinds: ClassVar[Mapping[str, Kind]]

    @contextmanager
    def connected(self) -> Iterator[None]:
        with self.adapter.connection_named("winnow"):
            try:
                self._handle = self.adapter.connections.get_thread_connection().handle
                self.schemas()
            except Exception as error:
                raise WinnowError(f"Could not connect. Try the target with `dbt debug`. {summary(error)}") from error
            yield

    def query(self, sql: str) -> Rows:
        try:
            cursor = self._handle.cursor()
            cursor.execute(sql)
            names = [column[0] for column in cursor.description or []]
            return Rows(names, list(map(tuple, cursor.fetchall())) if names else [])
        except Exception as error:
            # Each way of connecting has its own driver, and they share no error class.
            raise SqlError(summary(error)) from error

    def quote(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def literal(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def type_for(self, contract_type: str) -> str:
        return {"text": self.text_type, "timestamp": self.timestamp_type}.get(contract_type, contract_type)

    def relation(self, schema: str, name: str | None = None) -> str:
        return ".".join(self.quote(part) for part in (schema, name) if part is not None)

    def _column(self, name: str, type_name: str) -> Column:
        kind = {**_KINDS, **self.time_kinds}.get(type_name.partition("(")[0], Kind.OTHER)
        scale = re.fullmatch(r"decimal\(\d+, ?(\d+)\)", type_name)
        return Column(name, self.quote(name), type_name, kind, int(scale[1]) if scale else 0)

    def model_config(self, key: str) -> Any:
        """What dbt_project.yml sets for all of the project's models, which winnow's own tables follow."""
        models = self.adapter.config.models or {}
        levels = [models.get(self.adapter.config.project_name) or {}, models]
        return next((level[name] for level in levels for name in (f"+{key}", key) if name in level), None)

    @abstractmethod
    def _storage(self, first_column: str | None) -> str:
        """The clauses that say how a table is stored. There is no first column to name when a query makes it."""

    def create_schema_with(self, schema: str, table: str, query: str) -> None:
        self.run(f"create database {self.relation(schema)}")
        try:
            self.create_table(self.relation(schema, table), query)
        except SqlError:
            self.drop_schema(schema)
            raise

    def create_table(self, relation: str, query: str) -> None:
        self.drop_table(relation)
        self.run(f"create table {relation} {self._storage(None)} as {query}")

    def create_view(self, relation: str, query: str) -> None:
        self.run(f"create or replace view {relation} as {query}")

    def drop_table(self, relation: str) -> None:
        self.run(f"drop table if exists {relation}")

    def _definition(self, columns: Mapping[str, str]) -> str:
        listed = ", ".join(f"{self.quote(name)} {self.type_for(type_name)}" for name, type_name in columns.items())
        return f"({listed}) {self._storage(self.quote(next(iter(columns))))}"

    def ensure_table(self, schema: str, name: str, columns: Mapping[str, str], key: Sequence[str] = ()) -> None:
        if not self.has_table(schema, name):
            if not self.has_schema(schema):
                self.run(f"create database if not exists {self.relation(schema)}")
            self.run(f"create table if not exists {self.relation(schema, name)} {self._definition(columns)}")

    def view_definition(self, schema: str, name: str, database: str | None = None) -> str | None:
        try:
            shown = self.run(f"show create table {self.relation(schema, name)}")[0]
        except SqlError:
            return None
        return next((text for text in shown if str(text).upper().startswith("CREATE VIEW")), None)

    def claim_table(self, relation: str, columns: Mapping[str, str]) -> None:
        self.run(f"create table {relation} {self._definition(columns)}")
