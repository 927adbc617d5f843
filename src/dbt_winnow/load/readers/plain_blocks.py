"""Reads blocks of delimited text with Arrow, which is many times faster than the csv module, but lenient."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dbt_winnow.load.files import BOM, ReadOptions
from dbt_winnow.load.readers.header import Header


def read_if_plain(block: str, width: int, delimiter: str, options: ReadOptions) -> pa.Table | None:
    """None unless every row has this width, and the csv module is sure to read the same."""
    # With one column Arrow would keep blank lines of spaces, and it drops a leading byte-order mark.
    if width == 1 or not delimiter.isascii() or block.startswith(BOM) or "\0" in block:
        return None
    if options.skip_spaces or (options.escape and options.escape in block):
        return None
    data = block.encode()
    has_quotes = options.has_quotes and '"' in block
    if has_quotes and not _begins_with_cells(pa.scalar(data, pa.large_binary()), delimiter, rf"{_cell(delimiter)}\z"):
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


def has_space_before_quote(text: str, delimiter: str) -> bool:
    """Whether a cell begins with spaces and then a quote, which therefore does not quote it."""
    if '"' not in text or not re.search(f'{re.escape(delimiter)} +"', text):
        return False
    return _begins_with_cells(pa.scalar(text, pa.large_string()), delimiter, ' +"')


def rows_like_header(table: pa.Table, header: Header) -> Iterator[list[str | None]]:
    """Every row that repeats the header, and few others."""
    for place, key in enumerate(header.keys):
        # Only for ASCII are Arrow's letter case and normal form sure to be Python's.
        if table.num_rows and key and key.isascii():
            pattern = r"\A[^!#-~]*" + "".join(rf"\x{ord(letter):02x}" for letter in key[:40])
            table = table.filter(pc.match_substring_regex(table.column(place), pattern, ignore_case=True))
        elif table.num_rows and key:
            table = table.filter(pc.invert(pc.string_is_ascii(table.column(place))))
    return _rows(table)


def rows_with_long_cells(table: pa.Table, delimiter: str) -> Iterator[list[str | None]]:
    """Those with a cell that holds a line break, and as many delimiters as a row does."""
    for place, column in enumerate(table.columns):
        rows = table.filter(pc.greater_equal(pc.count_substring(column, delimiter), table.num_columns - 1))
        yield from _rows(rows.filter(pc.match_substring_regex(rows.column(place), r"[\r\n]")))


def _rows(table: pa.Table) -> Iterator[list[str | None]]:
    return map(list, zip(*(column.to_pylist() for column in table.columns), strict=True))


def _ends(delimiter: str) -> str:
    return rf"\x{{{ord(delimiter):x}}}\r\n"


def _cell(delimiter: str) -> str:
    return rf'(?:"(?:[^"]|"")*"|[^"{_ends(delimiter)}][^{_ends(delimiter)}]*)?'


def _begins_with_cells(text: pa.Scalar, delimiter: str, then: str) -> bool:
    """Whether well-formed cells lead up to the pattern `then`."""
    return bool(pc.match_substring_regex(text, rf"\A(?:{_cell(delimiter)}[{_ends(delimiter)}])*{then}").as_py())
