"""CSV and TSV.

Python's csv module defines the result: it is strict about quotes, and lets a line of the wrong width be kept. Arrow's
reader is many times faster but lenient, so it gets only the blocks that are sure to read the same.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import Batch, Row, column_names, in_batches
from dbt_winnow.load.files import InputFile, ReadOptions, read_line
from dbt_winnow.load.readers.header import SAMPLE_ROWS, find_delimiter, split

BLOCK_CHARACTERS = 4_000_000
BOM = "\ufeff"


class _Lines:
    """The file's lines. It counts them, and keeps those taken since the last record."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.waiting: deque[str] = deque()
        self.taken: list[str] = []
        self.count = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self.waiting.popleft() if self.waiting else read_line(self._text)
        if not line:
            raise StopIteration
        self.count += 1
        self.taken.append(line)
        return line

    def peek(self, count: int) -> list[str]:
        while len(self.waiting) < count and (line := read_line(self._text)):
            self.waiting.append(line)
        return list(islice(self.waiting, count))

    def block(self) -> str:
        """Many whole lines."""
        parts = [*self.waiting, self._text.read(BLOCK_CHARACTERS), read_line(self._text)]
        self.waiting.clear()
        return "".join(parts)

    def rest_of_quote(self, block: str) -> str:
        """The lines that close a quote which the block leaves open, if they come soon."""
        parts: list[str] = []
        quotes = block.count('"')
        while quotes % 2 and len(parts) < 1000 and (line := read_line(self._text)):
            parts.append(line)
            quotes += line.count('"')
        return "".join(parts)


def read_delimited(file: InputFile) -> Iterator[Batch]:
    csv.field_size_limit(limits.CELL_CHARACTERS)
    with file.text() as text:
        lines = _Lines(text)
        delimiter = _skip_to_header(lines, file)
        header, _ = _record(lines, delimiter, file.options)
        column_names(header, file.options.reserved)
        yield Batch.of_rows(header, [])
        while block := lines.block():
            table = _read_if_plain(block, len(header), delimiter, file.options)
            if table is None and (rest := lines.rest_of_quote(block)):
                block += rest
                table = _read_if_plain(block, len(header), delimiter, file.options)
            if table is None:
                lines.waiting.extend(io.StringIO(block, newline=""))
                yield from in_batches(header, _rows(lines, len(header), delimiter, file.options))
            else:
                lines.count += block.count("\n") + (block.count("\r") - block.count("\r\n") if "\r" in block else 0)
                yield Batch.of_table(header, table.columns, table.num_rows)


def _skip_to_header(lines: _Lines, file: InputFile) -> str:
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
        pass
    if not "".join(lines.peek(1)):
        raise WinnowError(
            "It has no header. " + ("Check --header-row." if options.header_row else "The file is empty.")
        )
    if stated and not options.delimiter:
        return stated[1]
    prefer_tabs = options.format == "tsv" or file.suffix in (".tsv", ".tab")
    return find_delimiter(lines.peek(SAMPLE_ROWS), lines.count + 1, options, prefer_tabs=prefer_tabs)


def _record(lines: _Lines, delimiter: str, options: ReadOptions) -> tuple[list[str], str]:
    """The next record's cells, and its text without the line end."""
    lines.taken.clear()
    start = lines.count + 1
    try:
        cells = next(split(lines, delimiter, options))
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.past(
                f"A cell on line {start}", limits.CELL_CHARACTERS, "characters", "Is a quote left open?"
            ) from error
        fault = "is never closed" if "end of data" in str(error) else f"is followed by more text on line {lines.count}"
        raise WinnowError(
            f"A quoted cell in the row on line {start} {fault}, so the file cannot be split with certainty. "
            'Close the quote and write one inside a cell as "", or give --no-quotes if quotes here are only text.'
        ) from error
    return cells, "".join(lines.taken).removesuffix("\n").removesuffix("\r")


def _rows(lines: _Lines, width: int, delimiter: str, options: ReadOptions) -> Iterator[tuple[Row, int]]:
    while lines.waiting:
        cells, text = _record(lines, delimiter, options)
        if len(cells) == width and (width > 1 or text.strip()):
            yield (_with_nulls(cells, text if options.has_quotes else "") if "" in cells else cells), len(text)
        elif text.strip():
            yield text, len(text)


def _with_nulls(cells: list[str], text: str) -> list[str | None]:
    """An empty cell is NULL unless it was quoted. The csv module does not say which, but the cell's place does."""
    row: list[str | None] = []
    place = 0
    for cell in cells:
        is_quoted = text.startswith('"', place)
        row.append(cell if cell or is_quoted else None)
        place += len(cell) + 1 + (cell.count('"') + 2 if is_quoted else 0)
    return row


def _read_if_plain(block: str, width: int, delimiter: str, options: ReadOptions) -> pa.Table | None:
    """None unless every row has the header's width, and every quoted cell is closed just before a delimiter."""
    # With one column Arrow would keep blank lines of spaces, and it drops a leading byte-order mark.
    if width == 1 or not delimiter.isascii() or block.startswith(BOM) or "\0" in block:
        return None
    data = block.encode()
    has_quotes = options.has_quotes and '"' in block
    if has_quotes:
        ends = rf"\x{ord(delimiter):02x}\r\n"
        cell = rf'(?:"(?:[^"]|"")*"|[^"{ends}][^{ends}]*)?'
        if not pc.match_substring_regex(pa.scalar(data, pa.large_binary()), rf"\A(?:{cell}[{ends}])*{cell}\z").as_py():
            return None
    names = [str(place) for place in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, quote_char='"' if has_quotes else False, newlines_in_values=has_quotes
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
