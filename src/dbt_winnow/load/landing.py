"""A landing table: its columns, its ids, and whether a batch is in it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from dbt_winnow.engines import Engine, Kind
from dbt_winnow.errors import WinnowError
from dbt_winnow.load.batches import LINEAGE, check_width, key_of
from dbt_winnow.load.files import Note
from dbt_winnow.load.ledger import Headers, Ledger, Record
from dbt_winnow.load.names import respellings
from dbt_winnow.load.namesakes import namesakes
from dbt_winnow.load.numbering import Tally


@dataclass(frozen=True)
class Arrival:
    """A file, and the table that it is for."""

    schema: str
    table: str
    file: str
    checksum: str
    again: bool
    # All of the file's columns, if it has been read before.
    names: tuple[str, ...] = ()


class LateNameError(Exception):
    """A name that came late in the file shows that another was wrongly taken for a respelling."""


@dataclass(frozen=True)
class AlreadyLoaded:
    batch_id: int


@dataclass(frozen=True)
class Landed:
    """What one file brought."""

    record: Record
    tally: Tally
    # The table's columns: those before this file, those that the previous batch had, and those that this one has.
    known: list[str]
    previous: list[str]
    present: list[str]
    # The file's spelling of a column, and the table's.
    respelt: dict[str, str]
    namesake: Record | None
    notes: tuple[Note, ...] = ()


class LandingTable:
    """The table as it is now. Another load may change it, so use one only inside a transaction or a lock."""

    def __init__(self, engine: Engine, arrival: Arrival) -> None:
        schema, name = arrival.schema, arrival.table
        self._engine, self._arrival = engine, arrival
        self.relation = engine.relation(schema, name)
        self.ledger = Ledger(engine, schema, name)
        self.is_new = not engine.has_table(schema, name)
        self._columns = {} if self.is_new else self._text_columns()
        self._known = list(self._columns.values())
        self._respelt: dict[str, str] = {}

    def _text_columns(self) -> dict[str, str]:
        columns = {key_of(column.name): column for column in self._engine.columns(self.relation)}
        own = {key: column for key, column in columns.items() if key not in LINEAGE}
        faults = [f"no {name}" for name in LINEAGE if name not in columns]
        faults += [f"{column.name} as {column.type}" for column in own.values() if column.kind is not Kind.TEXT]
        if faults:
            mend = "Name a new table in --into."
            raise WinnowError(f"{self._arrival.table} is not a landing table: it has {faults[0]}. {mend}")
        return {key: column.name for key, column in own.items()}

    def earlier_load(self) -> AlreadyLoaded | None:
        """The load that makes this one needless, if there is one."""
        earlier = [] if self.is_new or self._arrival.again else self.ledger.batches_with(self._arrival.checksum)
        return AlreadyLoaded(earlier[0]) if earlier else None

    def next_record(self, rows: int) -> Record:
        # The table may hold rows that have no record, if it was copied, and the record rows that were deleted.
        highest = f"select max(input_id), max(_batch_id) from {self.relation}"
        stored = (0, 0) if self.is_new else self._engine.run(highest)[0]
        first_id, batch_id = (
            max(one or 0, other or 0) + 1 for one, other in zip(stored, self.ledger.highest_ids(), strict=True)
        )
        now = datetime.now(UTC).replace(tzinfo=None)
        return Record(batch_id, self.is_new, self._arrival.file, self._arrival.checksum, first_id, rows, now)

    def make(self) -> None:
        self._engine.ensure_table(self._arrival.schema, self._arrival.table, LINEAGE)
        self._headers = Headers(self._engine, self._arrival.schema, self._arrival.table)

    def columns_for(self, names: list[str]) -> list[str]:
        """The table's own spellings of these columns. Those that it lacks are added."""
        own = [name for name in names if name not in LINEAGE]
        respelt = respellings({*own, *self._arrival.names}, self._known)
        if self._respelt.keys() - respelt.keys():
            raise LateNameError
        self._respelt = respelt
        new = [name for name in own if name not in respelt and key_of(name) not in self._columns]
        check_width(len(self._columns) + len(new))
        if new:
            self._engine.add_text_columns(self.relation, new)
        self._columns |= {key_of(name): self._engine.stored_name(name) for name in new}
        return list(map(self._stored_name, names))

    def _stored_name(self, name: str) -> str:
        return self._respelt.get(name) or self._columns.get(key_of(name), name)

    def constants(self, record: Record) -> dict[str, str]:
        """The lineage that all of a batch's rows share, as SQL."""
        values = {"_batch_id": record.batch_id, "_file": record.file, "_loaded_at": record.loaded_at}
        return {name: self._engine.constant(value, LINEAGE[name]) for name, value in values.items()}

    def rows_of(self, record: Record) -> int:
        return int(self._engine.value(f"select count(*) from {self.relation} where _batch_id = {record.batch_id}"))

    def confirm(self, record: Record, tally: Tally) -> Landed:
        if (arrived := self.rows_of(record)) != tally.rows:
            raise WinnowError(f"{tally.rows:,} rows were read, but the table took {arrived:,}. Check its constraints.")
        earlier = [] if self.is_new else self.ledger.landed()
        previous = self._previous_columns(earlier, record)
        namesake = next((one for one in namesakes(record, earlier) if self.rows_of(one)), None)
        if present := list(map(self._stored_name, tally.names.values())):
            self._headers.add(record.batch_id, present)
        self.ledger.add("landed", record)
        return Landed(record, tally, self._known, previous, present, self._respelt, namesake)

    def _previous_columns(self, earlier: list[Record], record: Record) -> list[str]:
        """Those of the last batch that is still in the table, or that had only a header."""
        if not self._known:
            return []
        last = self._engine.value(f"select max(_batch_id) from {self.relation} where _batch_id < {record.batch_id}")
        headers = self._headers.since(last or 0)
        standing = [one.batch_id for one in earlier if one.batch_id == last or not one.row_count]
        if recorded := headers.keys() & standing:
            return [name for name in headers[max(recorded)] if name in self._known]
        if last is None:
            return self._known
        # Its header was not recorded, so go by the columns in which it has a value.
        counts = ", ".join(f"count({self._engine.quote(name)})" for name in self._known)
        filled = self._engine.run(f"select {counts} from {self.relation} where _batch_id = {last}")[0]
        return [name for name, count in zip(self._known, filled, strict=True) if count]
