"""One sheet of a workbook."""

import csv
import io
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.archives import ZIP_ERRORS
from dbt_winnow.load.batches import Batch, Row, in_batches
from dbt_winnow.load.files import InputFile
from dbt_winnow.load.readers.books import Book, Cells
from dbt_winnow.load.readers.books.ods import Ods
from dbt_winnow.load.readers.books.parts import SAVE_AS_CSV
from dbt_winnow.load.readers.books.xls import Xls
from dbt_winnow.load.readers.books.xlsx import Xlsx
from dbt_winnow.load.readers.header import SAMPLE_ROWS, Header, filled, note_a_doubtful_header, refuse_a_title

BOOKS: dict[str, Callable[[BinaryIO], Book]] = {"xlsx": Xlsx, "xls": Xls, "ods": Ods}
_UNREADABLE = (*ZIP_ERRORS, ParseError, XLRDError, CompDocError, struct.error, LookupError, ValueError, TypeError)


@dataclass(frozen=True)
class Sheet:
    title: str
    # Whether other sheets have data too.
    is_one_of_several: bool


def sheet_of(file: InputFile) -> Sheet:
    with _opened(file) as book:
        return _chosen(book, file.options.sheet)


def sheet_titles(file: InputFile) -> list[str]:
    with _opened(file) as book:
        return book.titles


def read_workbook(file: InputFile) -> Iterator[Batch]:
    options = file.options
    with _opened(file) as book:
        rows = _filled_rows(book, _chosen(book, options.sheet).title, options.header_row or 1)
        sample = list(islice(rows, SAMPLE_ROWS))
        if options.columns:
            header = Header(options.columns)
        elif not sample:
            raise WinnowError("The sheet has no header. Check --sheet and --header-row.")
        else:
            if not options.header_row:
                refuse_a_title(sample)
            note_a_doubtful_header(sample, file)
            header = Header([name or "" for name in sample.pop(0)[1]])
        yield from in_batches(header.names, (_sized_row(cells, header) for _, cells in chain(sample, rows)))


@contextmanager
def _opened(file: InputFile) -> Iterator[Book]:
    limits.check_unpacked("The workbook", file.unpacked_size(), SAVE_AS_CSV)
    try:
        yield BOOKS[file.format](file.binary())
    except _UNREADABLE as error:
        raise WinnowError(
            f"It cannot be read as {file.format} ({error}). Save it as xlsx with no password, or give --format."
        ) from error


def _chosen(book: Book, wanted: str | None) -> Sheet:
    """The sheet that --sheet names, else the only one with anything in it."""
    with_data = [title for title in book.titles if next(_filled_rows(book, title, 1), None)]
    found = (
        with_data if wanted is None else [one for one in book.titles if one.strip().lower() == wanted.strip().lower()]
    )
    if len(found) != 1:
        fault = f"It has no sheet '{wanted}'" if wanted is not None else f"{len(found)} of its sheets have data"
        raise WinnowError(f"{fault}. Name one with --sheet: {', '.join(map(repr, book.titles))}.")
    return Sheet(found[0], is_one_of_several=any(title != found[0] for title in with_data))


def _filled_rows(book: Book, title: str, first_row: int) -> Iterator[tuple[int, Cells]]:
    """Each row up to its last cell that has a value."""
    for number, cells in book.rows(title):
        if number >= first_row and filled(cells):
            while cells[-1] is None:
                cells.pop()
            yield number, cells


def _sized_row(cells: Sequence[str | None], header: Header) -> tuple[Row, int]:
    size = sum(len(cell or "") for cell in cells)
    if len(cells) <= len(header.names) and not header.is_repeated_in(cells):
        return cells, size
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n"), size
