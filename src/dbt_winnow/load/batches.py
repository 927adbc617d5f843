"""Rows of text on their way to a landing table, and the names of their columns."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from dbt_winnow.errors import WinnowError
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
_BATCH_CELLS = 1_000_000
_BATCH_CHARACTERS = 32_000_000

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
        if characters > _BATCH_CHARACTERS or len(held) * (len(names) + 4) > _BATCH_CELLS:
            yield Batch.of_rows(names, held)
            held, characters = [], 0
    yield Batch.of_rows(names, held)


def key_of(name: str) -> str:
    """What two spellings of one column have in common."""
    return unicodedata.normalize("NFC", name.strip()).lower()


def column_names(header: Sequence[str], reserved: Container[str] = LINEAGE) -> list[str]:
    """The header trimmed, with blank names numbered. Refuses names that cannot all be columns."""
    check_width(len(header))
    names = [name.strip() or f"column_{place}" for place, name in enumerate(header, 1)]
    seen: dict[str, str] = {}
    for name in names:
        if "\0" in name:
            raise WinnowError("Its header holds a NUL character. If the file is UTF-16, say so with --encoding.")
        if key_of(name) in reserved:
            raise WinnowError(
                f"Its column '{name}' collides with the {key_of(name)} that winnow adds. Rename it in the file."
            )
        if key_of(name) in seen:
            pair = f"'{seen[key_of(name)]}' and '{name}'"
            raise WinnowError(f"Its columns {pair} collide, as case and spaces do not count. Rename one in the file.")
        seen[key_of(name)] = name
    return names


def check_width(columns: int) -> None:
    if columns > limits.COLUMNS:
        raise limits.past("The number of columns", limits.COLUMNS, "a table", "Split the data over several tables.")
