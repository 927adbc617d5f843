"""Rows for display, within a size that keeps a report small."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dbt_winnow.commands.report.cells import shown_row
from dbt_winnow.core.engine import Rows
from dbt_winnow.core.nodes import Nodes
from dbt_winnow.core.row_lines import Place, line_numbers

MOST_COLUMNS = 40
# What leads to a row's place in its file comes first, where no scrolling hides it.
_FIRST = ("_file", "_line", "_row")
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
        """Returns about how many bytes it takes as HTML."""
        return sum(len(ascii(cell)) + 10 for row in [self.names, *self.rows] for cell in row)


def with_lines(nodes: Nodes, node: Any, tables: Sequence[Rows]) -> list[Rows]:
    """Adds each row's line in its file. In each table, `_row` stays only if some row has none."""
    lines = line_numbers(nodes, node, [key for rows in tables for key in _keys(rows)])
    return [_with_lines(rows, [lines.get(key) for key in _keys(rows)]) for rows in tables]


def _keys(rows: Rows) -> list[Place]:
    names = [name.lower() for name in rows.names]
    if not {"input_id", "_file", "_row"} <= {*names} or "_line" in names:
        return []
    input_id, file, place = map(names.index, ("input_id", "_file", "_row"))
    return [(row[input_id], row[file], row[place]) for row in rows.values]


def _with_lines(rows: Rows, lines: Sequence[int | None]) -> Rows:
    if not any(lines):
        return rows
    place = [name.lower() for name in rows.names].index("_row")
    end = place + all(lines)
    values = [(*row[:place], line, *row[end:]) for row, line in zip(rows.values, lines, strict=True)]
    return Rows([*rows.names[:place], "_line", *rows.names[end:]], values)
