"""DuckDB, through dbt-duckdb's own connection."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import chain
from typing import Any

import duckdb
import pyarrow as pa
from dbt_common.exceptions import DbtBaseException
from duckdb.sqltypes import DuckDBPyType

from dbt_winnow.engines.base import Column, Kind, Rows, TransactionalEngine
from dbt_winnow.errors import SqlError, WinnowError, WouldWriteError, summary

_INTEGERS = [sign + size for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint", "hugeint")]
_KINDS = {
    "varchar": Kind.TEXT,
    "boolean": Kind.BOOLEAN,
    "date": Kind.DATE,
    "timestamp with time zone": Kind.INSTANT,
    **dict.fromkeys([*_INTEGERS, "decimal"], Kind.EXACT),
    **dict.fromkeys(["float", "double"], Kind.FLOAT),
    **dict.fromkeys(["timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns"], Kind.TIMESTAMP),
}
_QUERY = re.compile(r"(?:\s|\(|--[^\n]*|/\*.*?\*/)*+(?:select|with|from|describe)\b", re.IGNORECASE | re.DOTALL)
_SAMPLES = {
    "uuid": ("ffffffff-ffff-4fff-8fff-ffffffffffff", "00000000-0000-0000-0000-000000000000"),
    "time": ("23:59:59.999999", "00:00:00"),
    "interval": ("1000 years", "-1000 years"),
    "list": ("[]",),
    "blob": ("winnow",),
}


class DuckDB(TransactionalEngine):
    sqlglot_dialect = "duckdb"
    text_type = "varchar"
    _is_in_whole = False

    @contextmanager
    def connected(self) -> Iterator[None]:
        try:
            with self.adapter.connection_named("winnow"), ThreadPoolExecutor(1) as self._worker:
                try:
                    self._cursor = self.adapter.connections.get_thread_connection().handle.cursor()
                except (duckdb.Error, DbtBaseException) as error:
                    mend = "If another program has it open, wait for that to end."
                    raise WinnowError(f"Could not open the database. {mend} {summary(error)}") from error
                self.run("set enable_progress_bar = false")
                yield
        finally:
            self.adapter.connections.close_all_connections()

    def query(self, sql: str) -> Rows:
        if self._is_in_whole or not _QUERY.match(sql):
            return self._run(sql)
        self._run("begin transaction read only")
        try:
            return self._run(sql)
        except SqlError as error:
            if isinstance(error.__cause__, duckdb.TransactionException):
                raise WouldWriteError("It would change the database, as nextval() does, so it was not run.") from error
            raise
        finally:
            self._run("rollback")

    def refuse_writes(self, query: str) -> None:
        try:
            self.run(f"describe select * from (\n{query}\n)")
        except WouldWriteError:
            raise
        except SqlError:
            # Running it gives the same error, in the words that its author would get.
            pass

    def _run(self, sql: str) -> Rows:
        # DuckDB may not look for Ctrl-C during a long statement, so this thread stays free to.
        running = self._worker.submit(lambda: self._cursor.execute(sql).fetchall())
        try:
            values = list(running.result())
            return Rows([column[0] for column in self._cursor.description or []], values)
        except (duckdb.Error, DbtBaseException) as error:
            raise SqlError(summary(error)) from error
        finally:
            while not running.done():
                self._cursor.interrupt()
                wait([running], timeout=0.05)

    def quote(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def literal(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    @property
    def database(self) -> str:
        return str(self.adapter.config.credentials.database)

    def relation(self, schema: str, name: str | None = None) -> str:
        return ".".join(self.quote(part) for part in (self.database, schema, name) if part is not None)

    def columns(self, relation: str) -> list[Column]:
        return [self._column(row[0], row[1]) for row in self._run(f"describe select * from {relation}").values]

    def _column(self, name: str, type_name: str) -> Column:
        parsed = DuckDBPyType(type_name)
        kind = Kind.OTHER if type_name == "JSON" else _KINDS.get(parsed.id, Kind.OTHER)
        details: dict[str, Any] = dict(parsed.children) if parsed.id in ("decimal", "enum") else {}
        samples = ("{}",) if type_name == "JSON" else tuple(details.get("values", _SAMPLES.get(parsed.id, ())))
        return Column(name, self.quote(name), type_name, kind, details.get("scale", 0), samples)

    def cast(self, value: str, column: Column) -> str:
        return f"cast({value} as {column.type})"

    def schemas(self) -> list[str]:
        listed = f"select schema_name from duckdb_schemas() where database_name = {self.literal(self.database)}"
        return [schema for (schema,) in self.run(listed)]

    def tables_in(self, schema: str) -> list[str]:
        in_database = f"table_catalog = {self.literal(self.database)}"
        listed = self.run(f"select table_schema, table_name from information_schema.tables where {in_database}")
        return [name for place, name in listed if self.table_key(place) == self.table_key(schema)]

    def view_definition(self, schema: str, name: str, database: str | None = None) -> str | None:
        wanted = {"database": database or self.database, "schema": schema, "view": name}
        tests = " and ".join(f"lower({key}_name) = lower({self.literal(value)})" for key, value in wanted.items())
        return next((sql for (sql,) in self.run(f"select sql from duckdb_views() where {tests}")), None)

    @contextmanager
    def whole(self) -> Iterator[None]:
        self.run("begin")
        self._is_in_whole = True
        try:
            yield
        except BaseException:
            self.run("rollback")
            raise
        finally:
            self._is_in_whole = False
        self.run("commit")

    def create_schema_with(self, schema: str, table: str, query: str) -> None:
        with self.whole():
            self.run(f"create schema {self.relation(schema)}")
            self.create_table(self.relation(schema, table), query)

    def drop_schema(self, schema: str) -> None:
        self.run(f"drop schema if exists {self.relation(schema)} cascade")

    def create_table(self, relation: str, query: str) -> None:
        self.refuse_writes(query)
        # In brackets, the query cannot bring a second statement.
        self.run(f"create or replace table {relation} as (\n{query}\n)")

    def create_view(self, relation: str, query: str) -> None:
        self.run(f"create or replace view {relation} as (\n{query}\n)")

    def table_key(self, name: str) -> str:
        # DuckDB ignores the case of ASCII letters only.
        return name.encode().lower().decode()

    def ensure_table(self, schema: str, name: str, columns: Mapping[str, str], key: Sequence[str] = ()) -> None:
        parts = [f"{self.quote(column)} {type_name}" for column, type_name in columns.items()]
        parts += [f"primary key ({', '.join(map(self.quote, key))})"] if key else []
        self.run(f"create schema if not exists {self.relation(schema)}")
        self.run(f"create table if not exists {self.relation(schema, name)} ({', '.join(parts)})")

    def add_text_columns(self, relation: str, names: Sequence[str]) -> None:
        for name in names:
            self.run(f"alter table {relation} add column {self.quote(name)} varchar")

    def append(self, relation: str, tables: Iterator[pa.Table], constants: Mapping[str, str]) -> None:
        # One statement for all, since DuckDB holds a transaction's small inserts in memory but writes a large one out.
        first = next(tables)
        numbered = [f"c{place}" for place in range(first.num_columns)]
        failures: list[Exception] = []

        def batches() -> Iterator[pa.RecordBatch]:
            try:
                for table in chain([first], tables):
                    yield from table.rename_columns(numbered).to_batches()
            except Exception as error:
                # Through Arrow it would arrive only as text.
                failures.append(error)

        stream = pa.RecordBatchReader.from_batches(first.rename_columns(numbered).schema, batches())
        self._cursor.register("_winnow_rows", stream.__arrow_c_stream__())
        names = ", ".join(map(self.quote, [*first.column_names, *constants]))
        selected = ", ".join(["*", *constants.values()])
        self.run(f"insert into {relation} ({names}) select {selected} from _winnow_rows")
        self._cursor.unregister("_winnow_rows")
        if failures:
            raise failures[0]

    def series(self, count: int) -> str:
        return f"range({count}) as _steps (_step)"

    def shuffled(self, columns: Sequence[Column], seed: int) -> str:
        return f"hash(xor(hash({', '.join(column.sql for column in columns)}), hash({seed})))"

    def later(self, timestamp: str, seconds: float | str) -> str:
        return f"({timestamp} + to_microseconds(cast(({seconds}) * 1e6 as bigint)))"

    def as_time_in(self, timestamp: str, column: Column) -> str:
        return f"timezone('UTC', {timestamp})" if column.kind is Kind.INSTANT else timestamp
