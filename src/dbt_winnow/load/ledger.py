"""The record of what was loaded into a table. Rows are only ever added. docs/load.md gives the stored format."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from datetime import datetime

from dbt_winnow.engines import Engine
from dbt_winnow.errors import WinnowError

FORMAT_VERSION = 1
LOADS = "winnow_loads"
_COLUMNS = {
    "format_version": "bigint",
    "table_name": "text",
    "event": "text",
    "batch_id": "bigint",
    "makes_table": "boolean",
    "file": "text",
    "checksum": "text",
    "first_input_id": "bigint",
    "row_count": "bigint",
    "loaded_at": "timestamp",
}
HEADERS = "winnow_load_headers"
_HEADERS_VERSION = 1
_HEADER_COLUMNS = {"format_version": "bigint", "table_name": "text", "batch_id": "bigint", "column_names": "text"}


@dataclass(frozen=True)
class Record:
    batch_id: int
    makes_table: bool
    file: str
    checksum: str
    first_input_id: int
    row_count: int
    loaded_at: datetime

    @property
    def sheet(self) -> str:
        """Of a workbook."""
        return self.checksum.partition(" ")[2]


class Ledger:
    def __init__(self, engine: Engine, schema: str, table: str) -> None:
        self._engine, self._key = engine, engine.table_key(table)
        self._loads = engine.relation(schema, LOADS)
        self._own = f"{self._loads} where table_name = {engine.literal(self._key)}"
        engine.ensure_table(schema, LOADS, _COLUMNS, key=["table_name", "event", "batch_id"])
        newest = engine.value(f"select max(format_version) from {self._own}") or FORMAT_VERSION
        if newest > FORMAT_VERSION:
            raise WinnowError(
                f"{table} has landing format {newest}, and this winnow knows {FORMAT_VERSION}. Upgrade winnow."
            )

    def highest_ids(self) -> tuple[int | None, int | None]:
        """The last input_id and batch that were given out, even to a table that has since been dropped."""
        input_id, batch_id = self._engine.run(
            f"select max(first_input_id + row_count - 1), max(batch_id) from {self._own}"
        )[0]
        return input_id, batch_id

    def batches_with(self, checksum: str) -> list[int]:
        """Those that landed this content since the table was last made."""
        records = self._records(f"event = 'landed' and checksum = {self._engine.literal(checksum)}")
        return [record.batch_id for record in records]

    def landed(self) -> list[Record]:
        """Every batch since the table was last made."""
        return self._records("event = 'landed'")

    def unconfirmed(self) -> list[Record]:
        """The batches that were started, and are not known to have landed."""
        return self._records(f"batch_id not in (select batch_id from {self._own} and event = 'landed')")

    def origin(self) -> list[Record]:
        """The records of the batch that last made the table."""
        return self._records("makes_table")

    def _records(self, condition: str) -> list[Record]:
        since = self._engine.value(f"select max(batch_id) from {self._own} and makes_table") or 0
        selected = ", ".join(self._engine.quote(field.name) for field in fields(Record))
        query = f"select {selected} from {self._own} and batch_id >= {since} and {condition} order by batch_id"
        return [Record(*row) for row in self._engine.run(query)]

    def add(self, event: str, record: Record) -> None:
        values = {"format_version": FORMAT_VERSION, "table_name": self._key, "event": event, **asdict(record)}
        _insert(self._engine, self._loads, _COLUMNS, values)


class Headers:
    """The columns that each batch had. A column that was sent empty cannot be told from the landing table."""

    def __init__(self, engine: Engine, schema: str, table: str) -> None:
        self._engine, self._key = engine, engine.table_key(table)
        self._headers = engine.relation(schema, HEADERS)
        engine.ensure_table(schema, HEADERS, _HEADER_COLUMNS, key=["table_name", "batch_id"])

    def since(self, batch_id: int) -> dict[int, list[str]]:
        own = f"table_name = {self._engine.literal(self._key)} and format_version = {_HEADERS_VERSION}"
        query = f"select batch_id, column_names from {self._headers} where {own} and batch_id >= {batch_id}"
        return {batch: json.loads(names) for batch, names in self._engine.run(query)}

    def add(self, batch_id: int, names: list[str]) -> None:
        values = (_HEADERS_VERSION, self._key, batch_id, json.dumps(names))
        _insert(self._engine, self._headers, _HEADER_COLUMNS, dict(zip(_HEADER_COLUMNS, values, strict=True)))


def _insert(engine: Engine, relation: str, columns: Mapping[str, str], values: Mapping[str, object]) -> None:
    selected = ", ".join(engine.constant(values[name], type_name) for name, type_name in columns.items())
    engine.run(f"insert into {relation} ({', '.join(map(engine.quote, columns))}) select {selected}")
