"""One sheet of an xlsx workbook."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import Batch, Row, column_names, in_batches
from dbt_winnow.load.files import InputFile
from dbt_winnow.load.readers.header import SAMPLE_ROWS, filled, refuse_a_title
from dbt_winnow.load.readers.typed import as_text

Cells = list[str | None]


def sheet_of(file: InputFile) -> str:
    """The sheet that --sheet names, else the only one with anything in it."""
    with _workbook_errors():
        sheets = _open(file, values=False).worksheets
        wanted = file.options.sheet
        if wanted is None:
            found = [
                sheet.title for sheet in sheets if any(any(value is not None for value in row) for row in sheet.values)
            ]
        else:
            found = [sheet.title for sheet in sheets if sheet.title.strip().lower() == wanted.strip().lower()]
    if len(found) != 1:
        fault = f"It has no sheet '{wanted}'" if wanted is not None else f"{len(found)} of its sheets have data"
        raise WinnowError(f"{fault}. Name one with --sheet: {', '.join(repr(sheet.title) for sheet in sheets)}.")
    return str(found[0])


def sheet_titles(file: InputFile) -> list[str]:
    with _workbook_errors():
        return [sheet.title for sheet in _open(file, values=False).worksheets]


def read_workbook(file: InputFile) -> Iterator[Batch]:
    first_row = file.options.header_row or 1
    with _workbook_errors():
        rows = (
            (number, cells) for number, cells in _rows(file, sheet_of(file)) if number >= first_row and filled(cells)
        )
        sample = list(islice(rows, SAMPLE_ROWS))
        if not sample:
            raise WinnowError("The sheet has no header. Check --sheet and --header-row.")
        if not file.options.header_row:
            refuse_a_title(sample)
        header = [name or "" for name in sample[0][1]]
        column_names(header, file.options.reserved)
        yield from in_batches(header, (_sized_row(cells, len(header)) for _, cells in chain(sample[1:], rows)))


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        # openpyxl warns of styles and extensions that have no bearing on the cells.
        warnings.filterwarnings("ignore", module="openpyxl")
        yield
    except (zipfile.BadZipFile, ParseError, KeyError, ValueError, TypeError, IndexError, OSError) as error:
        raise WinnowError(
            f"It cannot be read as xlsx ({error}). Save it as xlsx with no password, or give --format."
        ) from error


def _open(file: InputFile, *, values: bool) -> Any:
    with zipfile.ZipFile(file.binary()) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNSTREAMED_BYTES:
            raise limits.past("The unpacked workbook", limits.UNSTREAMED_BYTES, "bytes", "Save the sheet as CSV.")
    workbook: Any = openpyxl.load_workbook(file.binary(), read_only=True, data_only=values)
    for sheet in workbook.worksheets:
        # Some programs record too small a size, which would cut rows off.
        sheet.reset_dimensions()
    return workbook


def _rows(file: InputFile, sheet: str) -> Iterator[tuple[int, Cells]]:
    """Each row up to its last cell that has a value."""
    shown, written = (_open(file, values=values)[sheet].rows for values in (True, False))
    for number, rows in enumerate(zip(shown, written, strict=True), 1):
        cells = [_cell_text(*forms) for forms in zip(*rows, strict=True)]
        while cells and cells[-1] is None:
            cells.pop()
        yield number, cells


def _cell_text(shown: Any, written: Any) -> str | None:
    value = shown.value
    if value is None and written.data_type == "f":
        # Either its result is empty text, or it was never worked out.
        return "" if shown.data_type == "str" else str(getattr(written.value, "text", written.value))
    if isinstance(value, datetime) and value.time() == time() and "h" not in shown.number_format.lower():
        return str(value.date())
    # Excel stores a carriage return as an escape, which openpyxl leaves.
    return value.replace("_x000D_", "\r") if isinstance(value, str) else as_text(value)


def _sized_row(cells: Sequence[str | None], width: int) -> tuple[Row, int]:
    size = sum(len(cell or "") for cell in cells)
    if len(cells) <= width:
        return cells, size
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n"), size
