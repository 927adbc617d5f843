"""Spark, in SQL alone, so that it does not matter how dbt-spark connects."""

import logging
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar

import pyarrow as pa

from dbt_winnow.core.engine import Column, Kind, Rows
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.engines.backticks import BacktickEngine
from dbt_winnow.engines.staged import StagedEngine, json_pieces

PIECE_BYTES = 8_000_000


class Spark(BacktickEngine, StagedEngine):
    sqlglot_dialect = "spark"
    timestamp_type = "timestamp_ntz"
    own_kinds: ClassVar[Mapping[str, Kind]] = {"timestamp_ntz": Kind.TIMESTAMP, "timestamp": Kind.INSTANT}
    # The analyser takes a few rounds for each CTE of a chain, and by default gives up after 100.
    settings: ClassVar[Sequence[str]] = ("spark.sql.analyzer.maxIterations = 1000",)

    @contextmanager
    def connected(self) -> Iterator[None]:
        with super().connected():
            for setting in self.settings:
                self.run(f"set {setting}")
            yield

    def query(self, sql: str) -> Rows:
        # PySpark would print each error with its whole trace, also those that a proof or a rehearsal expects.
        disabled = logging.root.manager.disable
        logging.disable(max(disabled, logging.ERROR))
        try:
            return super().query(sql)
        finally:
            logging.disable(disabled)

    # Before it parses a statement, Spark replaces ${name} with a setting, even inside quotes.
    def quote(self, name: str) -> str:
        if "${" in name:
            raise WinnowError(f"Spark would read the ${{ in '{name}' as a variable. Rename it.")
        return super().quote(name)

    def literal(self, text: str) -> str:
        return super().literal(text).replace("${", "$\\{")

    def columns(self, relation: str) -> list[Column]:
        return [self._column(row[0], row[1]) for row in self.run(f"describe query select * from {relation}")]

    def cast(self, value: str, column: Column) -> str:
        refusal = f"raise_error({self.literal(f'{column.name} cannot hold that value')})"
        return f"coalesce(try_cast({value} as {column.type}), case when ({value}) is not null then {refusal} end)"

    def tables_in(self, schema: str) -> list[str]:
        listed = self.run(f"show tables in {self.relation(schema)}") if self.has_schema(schema) else []
        return [name for _, name, is_temporary in listed if not is_temporary]

    def _storage(self, first_column: str | None) -> str:
        return f"using {self.model_config('file_format') or 'parquet'}"

    def add_text_columns(self, relation: str, names: Sequence[str]) -> None:
        self.run(f"alter table {relation} add columns ({', '.join(f'{self.quote(name)} string' for name in names)})")

    def stage(self, schema: str, name: str, tables: Iterator[pa.Table]) -> None:
        relation = self.relation(schema, name)
        fields = ", ".join(f"{column.sql} {column.type}" for column in self.columns(relation))
        row = f"from_json(line, {self.literal(fields)}, map('mode', 'FAILFAST'))"
        for piece in json_pieces(tables, PIECE_BYTES):
            packed = b64encode(b"\n".join(piece)).decode()
            lines = f"select explode(split(cast(unbase64('{packed}') as string), '\\n')) as line"
            self.run(f"insert into {relation} select inline(array({row})) from ({lines}) as lines")

    def series(self, count: int) -> str:
        return f"range({count}) as _steps (_step)"

    def shuffled(self, columns: Sequence[Column], seed: int) -> str:
        return f"xxhash64({seed}, to_json(struct({', '.join(column.sql for column in columns)})))"

    def later(self, timestamp: str, seconds: float | str) -> str:
        return f"({timestamp} + interval '0.000001' second * cast(({seconds}) * 1e6 as bigint))"

    def as_time_in(self, timestamp: str, column: Column) -> str:
        in_utc = f"cast(concat(cast({timestamp} as string), 'Z') as timestamp)"
        return in_utc if column.kind is Kind.INSTANT else timestamp
