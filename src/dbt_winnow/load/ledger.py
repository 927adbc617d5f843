"""The record of what was loaded into a table. Rows are only ever added. docs/load.md gives the stored format."""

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


@dataclass(frozen=True)
class Record:
    batch_id: int
    makes_table: bool
    file: str
    checksum: str
    first_input_id: int
    row_count: int
    loaded_at: datetime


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
        selected = ", ".join(self._engine.constant(values[name], type_name) for name, type_name in _COLUMNS.items())
        self._engine.run(
            f"insert into {self._loads} ({', '.join(map(self._engine.quote, _COLUMNS))}) select {selected}"
        )
