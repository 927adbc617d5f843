"""CSV and TSV.

The csv module defines the result, and lets a line of the wrong width be kept. Arrow gets only the blocks that are sure
to read the same, and that hold nothing to point out.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

import pyarrow as pa

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import Batch, Row, in_batches
from dbt_winnow.load.files import BOM, InputFile
from dbt_winnow.load.readers import plain_blocks
from dbt_winnow.load.readers.header import SAMPLE_ROWS, Header, find_delimiter, note_a_doubtful_header, sample_of
from dbt_winnow.load.readers.lines import Lines, line_count
from dbt_winnow.load.readers.splitting import split, with_nulls
from dbt_winnow.load.readers.stray_quotes import Swallowed, swallowed_rows

_ESCAPE, _NO_QUOTES, _SKIP_SPACES = "--escape '\\'", "--no-quotes", "--skip-spaces"


class _NoSpareDelimiterError(Exception):
    """A line shows that the file does not end each of its rows in a delimiter."""


def read_delimited(file: InputFile) -> Iterator[Batch]:
    csv.field_size_limit(limits.CELL_CHARACTERS)
    if has_spare := _has_spare_delimiters(file):
        file.note("Every row ends in a delimiter that its header lacks, which was passed over.")
    with file.text() as text:
        body = _Body(file, text, has_spare=has_spare)
        yield Batch.of_rows(body.header.names, [])
        yield from body.in_blocks()


def _has_spare_delimiters(file: InputFile) -> bool:
    """Most files show on their first row that they have none. The others are read to the end."""
    with file.text() as text:
        body = _Body(file, text, has_spare=True)
        try:
            parts = (body.line_by_line(), body.in_blocks())
            return bool(sum(batch.raw_lines.null_count for part in parts for batch in part))
        except _NoSpareDelimiterError:
            return False


def _skip_to_header(lines: Lines, file: InputFile) -> str:
    """Returns the delimiter."""
    options = file.options
    if lines.peek(1):
        lines.waiting[0] = lines.waiting[0].removeprefix(BOM)
    # Excel's way to state the delimiter.
    stated = re.fullmatch(r"sep=([^\r\n])[\r\n]*", "".join(lines.peek(1)))
    for _ in range(options.header_row - 1 if options.header_row else bool(stated)):
        if next(lines, None) is None:
            break
    while (ahead := lines.peek(1)) and not ahead[0].strip() and next(lines, None):
        lines.taken.clear()
    if not "".join(lines.peek(1)):
        lines.waiting.clear()
        if not options.columns:
            mend = "Check --header-row." if options.header_row else "The file is empty."
            raise WinnowError(f"It has no header. {mend}")
    if stated and not options.delimiter:
        return stated[1]
    prefer_tabs = options.format == "tsv" or file.suffix in (".tsv", ".tab")
    return find_delimiter(lines.peek(SAMPLE_ROWS), lines.count + 1, options, prefer_tabs=prefer_tabs)


class _Body:
    """The rows under the header. With `has_spare`, each is taken to end in one delimiter more than the header."""

    def __init__(self, file: InputFile, text: TextIO, *, has_spare: bool) -> None:
        self._file, self._options, self._has_spare = file, file.options, has_spare
        self._lines = Lines(text)
        self._delimiter = _skip_to_header(self._lines, file)
        self._records = split(self._lines, self._delimiter, self._options)
        if self._options.columns:
            self.header = Header(self._options.columns)
        else:
            self.header = self._read_header()
        self._width = len(self.header.names) + has_spare

    def _read_header(self) -> Header:
        sample = sample_of(self._lines.peek(SAMPLE_ROWS), self._lines.count + 1, self._delimiter, self._options)
        names, written = self._record()
        header = Header(names)
        note_a_doubtful_header(sample, self._file)
        self._note_spaces(written)
        if len(sample) > 1 and all(cells[1:] and all(cell[:1] == " " for cell in cells[1:]) for _, cells in sample[:2]):
            self._file.note("Its cells begin with a space, which may belong to the delimiter.", _SKIP_SPACES)
        self._check_quotes(names, len(names))
        return header

    def in_blocks(self) -> Iterator[Batch]:
        lines, names = self._lines, self.header.names
        while block := lines.block():
            table = self._read_if_plain(block)
            if table is None and (rest := lines.rest_of_quote(block)):
                block += rest
                table = self._read_if_plain(block)
            count = line_count(block)
            if table is None or self._needs_a_closer_look(table, count):
                self._note_spaces(block)
                lines.waiting.extend(io.StringIO(block, newline=""))
                yield from self.line_by_line()
            else:
                lines.count += count
                yield Batch.of_table(names, table.columns[: len(names)], table.num_rows)

    def _read_if_plain(self, block: str) -> pa.Table | None:
        minds = self._minds_spaces()
        return plain_blocks.read_if_plain(block, self._width, self._delimiter, self._options, minds_spaces=minds)

    def _needs_a_closer_look(self, table: pa.Table, lines: int) -> bool:
        if self._has_spare and table.columns[-1].null_count < table.num_rows:
            return True
        if any(map(self.header.is_repeated_in, plain_blocks.rows_like_header(table, self.header))):
            return True
        long = plain_blocks.rows_with_long_cells(table, self._delimiter) if lines > table.num_rows else []
        return any(self._swallowed(cells, self._width) for cells in long)

    def line_by_line(self) -> Iterator[Batch]:
        """The rows that begin on the lines that are waiting."""
        return in_batches(self.header.names, self._rows())

    def _rows(self) -> Iterator[tuple[Row, int]]:
        while self._lines.waiting:
            cells, text = self._record()
            if text.strip() or (len(cells) == self._width > 1):
                yield self._row(cells, text), len(text)

    def _row(self, cells: list[str], text: str) -> Row:
        if self.header.is_repeated_in(cells):
            return text
        row = with_nulls(cells, text, self._delimiter, self._options) if "" in cells else cells
        # A row that fits the header as it stands makes it likely that the wider ones have shifted.
        if self._has_spare and (row[-1] is not None or len(row) == len(self.header.names)):
            raise _NoSpareDelimiterError
        self._check_quotes(cells, self._width)
        if len(row) == self._width:
            return row[:-1] if self._has_spare else row
        if self._may_have_escapes(text):
            self._file.note("A malformed line has a backslash before a quote, which may be an escape.", _ESCAPE)
        return text

    def _record(self) -> tuple[list[str], str]:
        """The next record's cells, and its text without the line end."""
        lines = self._lines
        lines.taken.clear()
        start = lines.count + 1
        try:
            cells = next(self._records)
        except csv.Error as error:
            raise self._unsplittable(str(error), start) from error
        return cells, "".join(lines.taken).removesuffix("\n").removesuffix("\r")

    def _unsplittable(self, cause: str, start: int) -> WinnowError:
        if "field limit" in cause:
            return limits.past(f"A cell on line {start}", limits.CELL_CHARACTERS, "characters", "Is a quote left open?")
        fault = "is never closed" if "end of data" in cause else f"is followed by more text on line {self._lines.count}"
        text = "".join(self._lines.taken)
        mends = [
            f"If a backslash escapes a quote here, give {_ESCAPE}. " * self._may_have_escapes(text),
            f"If spaces follow the delimiters, give {_SKIP_SPACES}. " * self._file.has_noted(_SKIP_SPACES),
        ]
        return WinnowError(
            f"A quoted cell in the row on line {start} {fault}, so the file cannot be split with certainty. "
            f'{"".join(mends)}Close the quote and write one inside a cell as "", or give {_NO_QUOTES} if quotes here '
            "are only text."
        )

    def _may_have_escapes(self, text: str) -> bool:
        return '\\"' in text and self._options.has_quotes and not self._options.escape

    def _minds_spaces(self) -> bool:
        """Whether a space before a quote has yet to be pointed out."""
        is_settled = self._options.skip_spaces or self._file.has_noted(_SKIP_SPACES) or self._delimiter == " "
        return self._options.has_quotes and not is_settled

    def _note_spaces(self, text: str) -> None:
        if self._minds_spaces() and plain_blocks.has_space_before_quote(text, self._delimiter):
            words = (
                "A quote follows a delimiter and a space, so it was read as text. It may be meant to quote the cell."
            )
            self._file.note(words, _SKIP_SPACES)

    def _swallowed(self, cells: Sequence[str | None], width: int) -> Swallowed | None:
        """The worst cell that has yet to be pointed out."""
        found = [] if self._options.trust_quotes else swallowed_rows(cells, self._delimiter, width)
        news = [one for one in found if one.is_certain or not self._file.has_noted(_NO_QUOTES)]
        return max(news, key=lambda one: one.is_certain, default=None)

    def _check_quotes(self, cells: list[str], width: int) -> None:
        """Of the record that was read last."""
        if len(self._lines.taken) == 1 or not (found := self._swallowed(cells, width)):
            return
        start = self._lines.count - len(self._lines.taken) + 1
        words = f"One quoted cell runs from line {start + found.first} to line {start + found.last}, over what look "
        words += "like rows."
        if found.is_certain:
            raise WinnowError(
                f"{words} If its quotes are strays, mend them or give {_NO_QUOTES}. If it is one cell, give "
                "--trust-quotes."
            )
        self._file.note(f"{words} --trust-quotes says that it is one cell, but its quotes may be strays.", _NO_QUOTES)
