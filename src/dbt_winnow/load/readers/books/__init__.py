"""One class for each format of workbook. Each gives its sheets' cells as text."""

from collections.abc import Iterator
from typing import Protocol

Cells = list[str | None]


class Book(Protocol):
    titles: list[str]

    def rows(self, title: str) -> Iterator[tuple[int, Cells]]:
        """Each row's number, from 1, and its cells. Empty rows may be left out."""
