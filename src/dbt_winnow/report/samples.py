"""Rows for display, within a size that keeps a report small."""

from collections.abc import Sequence
from dataclasses import dataclass

from dbt_winnow.engines import Rows
from dbt_winnow.report.cells import shown_row

MOST_COLUMNS = 40
# What leads to a row's place in its file comes first, where no scrolling hides it.
_FIRST = ("_file", "_row")
_QUOTING = ("_observed", "_expected")
_NOT_SHOWN = ("_examined",)


@dataclass(frozen=True)
class Sample:
    """None is NULL."""

    names: Sequence[str]
    rows: Sequence[Sequence[str | None]]
    columns_left_out: int = 0

    @classmethod
    def of(cls, rows: Rows, *, last: str = "") -> "Sample":
        """The column `last` is kept, however many there are."""
        names = [name.lower() for name in rows.names]
        places = [place for place, name in enumerate(names) if name not in _NOT_SHOWN]
        places.sort(key=lambda place: _FIRST.index(names[place]) if names[place] in _FIRST else len(_FIRST))
        kept = [place for turn, place in enumerate(places) if turn < MOST_COLUMNS or names[place] == last]
        quoting = [turn for turn, place in enumerate(kept) if names[place] in _QUOTING]
        return cls(
            [rows.names[place] for place in kept],
            [shown_row([row[place] for place in kept], quoting) for row in rows.values],
            len(places) - len(kept),
        )

    @property
    def size(self) -> int:
        """About the bytes that it takes as HTML."""
        return sum(len(ascii(cell)) + 10 for row in [self.names, *self.rows] for cell in row)
