"""xls, through xlrd."""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

import xlrd

from dbt_winnow.load.readers.books import Cells
from dbt_winnow.load.readers.books.serials import built_in_format, number_text
from dbt_winnow.load.readers.typed import as_text


class Xls:
    def __init__(self, content: BinaryIO) -> None:
        # xlrd writes its warnings to the console unless it has a log.
        self._book: Any = xlrd.open_workbook(
            file_contents=content.read(), logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        self.titles: list[str] = self._book.sheet_names()
        own = {number: one.format_str for number, one in self._book.format_map.items()}
        self._formats = [own.get(style.format_key) or built_in_format(style.format_key) for style in self._book.xf_list]

    def rows(self, title: str) -> Iterator[tuple[int, Cells]]:
        for number, row in enumerate(self._book.sheet_by_name(title).get_rows(), 1):
            yield number, [self._text(cell) for cell in row]

    def _text(self, cell: Any) -> str | None:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            return number_text(cell.value, self._formats[cell.xf_index], from_1904=bool(self._book.datemode))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return as_text(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#ERROR!")
        return str(cell.value) if cell.ctype == xlrd.XL_CELL_TEXT else None
