"""ods. Each cell states its type and its value in attributes, so an XML parser is all that it takes."""

from collections.abc import Iterator
from itertools import repeat
from typing import BinaryIO
from xml.etree.ElementTree import Element

from dbt_winnow.load import limits
from dbt_winnow.load.readers.books import Cells
from dbt_winnow.load.readers.books.parts import SAVE_AS_CSV, Parts, attributes_of, iso_text, local_name
from dbt_winnow.load.readers.typed import as_text

_CONTENT = "content.xml"
_TABLE_NAME = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}name"
_WIDEST_SHEET = 16_384


class Ods:
    def __init__(self, content: BinaryIO) -> None:
        self._parts = Parts(content)
        self._has_rows: dict[str, bool] = {}
        size = 0
        # A few bytes can repeat a row or a cell without end, so the whole is measured before any of it is used.
        for title, cells, times in self._runs():
            self._has_rows[title] = self._has_rows.get(title, False) or bool(cells)
            size += times * sum(len(cell or "") + 1 for cell in cells)
            limits.check_unpacked("The unpacked workbook", size, SAVE_AS_CSV)
        self.titles = list(self._has_rows)

    def rows(self, title: str) -> Iterator[tuple[int, Cells]]:
        number = 1
        for _, cells, times in self._runs(title) if self._has_rows[title] else []:
            if cells:
                yield from enumerate(repeat(cells, times), number)
            number += times

    def _runs(self, only: str | None = None) -> Iterator[tuple[str, Cells, int]]:
        """Each row with its sheet, and how many times it stands there."""
        title = None
        for element in self._parts.elements(_CONTENT, ("table-row",), opening=("table",)):
            if local_name(element) == "table":
                # A table that only caches a link to another program has no name.
                title = element.get(_TABLE_NAME)
            elif title is not None and only in (None, title):
                yield title, _cells(element), int(attributes_of(element).get("number-rows-repeated", 1))


def _cells(row: Element) -> Cells:
    """Up to the last that has a value."""
    cells: Cells = []
    empty = 0
    for cell in row:
        given = attributes_of(cell)
        text, times = _text(cell, given), int(given.get("number-columns-repeated", 1))
        if text is None:
            empty += times
            continue
        if len(cells) + empty + times > _WIDEST_SHEET:
            raise ValueError(f"a row has more than {_WIDEST_SHEET:,} cells")
        cells += [*repeat(None, empty), *repeat(text, times)]
        empty = 0
    return cells


def _text(cell: Element, given: dict[str, str]) -> str | None:
    # LibreOffice adds a second value-type, which alone tells an error.
    if not {kind for name, kind in cell.items() if name.endswith("}value-type")} & {"string", "error"}:
        if number := given.get("value"):
            return str(int(number)) if number.lstrip("-").isdecimal() else as_text(float(number))
        if moment := given.get("date-value") or given.get("time-value"):
            return iso_text(moment)
        if truth := given.get("boolean-value"):
            return truth
    paragraphs = [_shown(child) for child in cell if local_name(child) in ("p", "h")]
    # An error's own string-value is empty, and its name is in what the cell shows.
    if given.get("string-value") or paragraphs:
        return given.get("string-value") or "\n".join(paragraphs)
    return given.get("string-value", given.get("formula", "").removeprefix("of:") or None)


def _shown(element: Element) -> str:
    name = local_name(element)
    if name == "s":
        return " " * min(int(attributes_of(element).get("c", 1)), limits.CELL_CHARACTERS + 1)
    if name in ("tab", "line-break", "annotation"):
        return {"tab": "\t", "line-break": "\n"}.get(name, "")
    return (element.text or "") + "".join(_shown(child) + (child.tail or "") for child in element)
