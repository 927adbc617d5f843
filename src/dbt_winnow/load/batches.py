"""Rows of text on their way to a landing table."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from dbt_winnow.load import limits

RAW_LINE = "_raw_line"
LINEAGE = {
    "input_id": "bigint",
    "_batch_id": "bigint",
    "_file": "text",
    "_row": "bigint",
    "_loaded_at": "timestamp",
    RAW_LINE: "text",
}
BATCH_CELLS = 1_000_000
BATCH_CHARACTERS = 32_000_000

# A row's cells, or the text of a line that could not be split.
Row = Sequence[str | None] | str


@dataclass(frozen=True)
class Batch:
    """`names` are as the file spells them, and may be blank. `raw_lines` is set where a row is malformed."""

    names: Sequence[str]
    columns: Sequence[pa.Array]
    raw_lines: pa.Array

    def __post_init__(self) -> None:
        for name, column in zip(self.names, self.columns, strict=True):
            is_large = column.nbytes > limits.CELL_CHARACTERS
            if is_large and (pc.max(pc.utf8_length(column)).as_py() or 0) > limits.CELL_CHARACTERS:
                raise limits.past(f"A cell of '{name}'", limits.CELL_CHARACTERS, "characters", "Shorten or split it.")

    @classmethod
    def of_table(cls, names: Sequence[str], columns: Sequence[pa.Array], rows: int) -> "Batch":
        return cls(names, columns, pa.nulls(rows, pa.string()))

    @classmethod
    def of_rows(cls, names: Sequence[str], rows: Sequence[Row]) -> "Batch":
        """Rows that are short of `names` are NULL in the rest."""
        blank: list[str | None] = [None] * len(names)
        cells = [
            blank if isinstance(row, str) else row if len(row) == len(blank) else [*row, *blank[len(row) :]]
            for row in rows
        ]
        columns = zip(*cells, strict=True) if cells else [()] * len(names)
        raw_lines = [row if isinstance(row, str) else None for row in rows]
        return cls(list(names), [pa.array(column, pa.string()) for column in columns], pa.array(raw_lines, pa.string()))


def in_batches(names: Sequence[str], rows: Iterable[tuple[Row, int]]) -> Iterator[Batch]:
    """Takes each row with its size. `names` may grow meanwhile. The last batch may be empty."""
    held: list[Row] = []
    characters = 0
    for row, size in rows:
        held.append(row)
        characters += size
        if characters > BATCH_CHARACTERS or len(held) * (len(names) + 4) > BATCH_CELLS:
            yield Batch.of_rows(names, held)
            held, characters = [], 0
    yield Batch.of_rows(names, held)


def key_of(name: str) -> str:
    """What two spellings of one column have in common."""
    return unicodedata.normalize("NFC", name.strip()).lower()


def check_width(columns: int) -> None:
    if columns > limits.COLUMNS:
        raise limits.past("The number of columns", limits.COLUMNS, "a table", "Split the data over several tables.")
