"""Reads blocks of delimited text with Arrow, which is many times faster than the csv module, but lenient."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dbt_winnow.load.files import BOM, ReadOptions
from dbt_winnow.load.readers.header import Header


def read_if_plain(
    block: str, width: int, delimiter: str, options: ReadOptions, *, minds_spaces: bool
) -> pa.Table | None:
    """None unless every row has this width, and the csv module is sure to read the same.

    With `minds_spaces`, it is also None if `has_space_before_quote`, which saves a second pass over the block.
    """
    # With one column Arrow would keep blank lines of spaces, and it drops a leading byte-order mark.
    if width == 1 or not delimiter.isascii() or block.startswith(BOM) or "\0" in block:
        return None
    if options.skip_spaces or (options.escape and options.escape in block):
        return None
    # Without a line end, Arrow takes an empty last cell for quoted if the cell before it was.
    data = (block if block.endswith("\n") else f"{block}\n").encode()
    has_quotes = options.has_quotes and '"' in block
    cell = _cell(delimiter, minds_spaces=minds_spaces)
    if has_quotes and not _matches(pa.scalar(data, pa.large_binary()), rf"\A(?:{cell}[{_ends(delimiter)}])*{cell}\z"):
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
    if '"' not in text:
        return False
    cells = rf"\A(?:{_cell(delimiter, minds_spaces=False)}[{_ends(delimiter)}])*"
    return _matches(pa.scalar(text, pa.large_string()), f'{cells} +"')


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
        # Most columns have no line break, which their bytes show far sooner than their cells do.
        content = b"".join(chunk.buffers()[2] or b"" for chunk in column.chunks)
        if b"\n" not in content and b"\r" not in content:
            continue
        rows = table.filter(pc.greater_equal(pc.count_substring(column, delimiter), table.num_columns - 1))
        yield from _rows(rows.filter(pc.match_substring_regex(rows.column(place), r"[\r\n]")))


def _rows(table: pa.Table) -> Iterator[list[str | None]]:
    return map(list, zip(*(column.to_pylist() for column in table.columns), strict=True))


def _ends(delimiter: str) -> str:
    return rf"\x{{{ord(delimiter):x}}}\r\n"


def _cell(delimiter: str, *, minds_spaces: bool) -> str:
    ends = _ends(delimiter)
    bare = f' *(?:[^" {ends}][^{ends}]*)?' if minds_spaces else f'(?:[^"{ends}][^{ends}]*)?'
    return f'(?:"(?:[^"]|"")*"|{bare})'


def _matches(text: pa.Scalar, pattern: str) -> bool:
    return bool(pc.match_substring_regex(text, pattern).as_py())
