"""Finds the header and the delimiter of a file, and says so when it cannot be sure."""

import csv
from collections.abc import Sequence
from itertools import islice
from typing import Any

from dbt_winnow.errors import WinnowError
from dbt_winnow.load.files import ReadOptions

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}
SAMPLE_ROWS = 50


def split(lines: Any, delimiter: str, options: ReadOptions) -> Any:
    quoting: Any = csv.QUOTE_MINIMAL if options.has_quotes else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True)


def filled(cells: Sequence[str | None]) -> int:
    return sum(bool(cell and cell.strip()) for cell in cells)


def refuse_a_title(rows: Sequence[tuple[int, Sequence[str | None]]]) -> None:
    """Takes the first rows that are not blank, with their numbers. One lone cell above wider rows may be a title."""
    (number, first), *later = rows
    wider = [number for number, cells in later if filled(cells) > 1]
    if filled(first) < 2 and wider:
        title = next((cell.strip() for cell in first if cell and cell.strip()), "")
        raise WinnowError(
            f"Row {number} holds only '{title[:80]}', which looks like a title. Name the header's row: "
            f"--header-row {wider[0]} if it is a title, or --header-row {number} if it is the header."
        )


def find_delimiter(lines: Sequence[str], first_line: int, options: ReadOptions, *, prefer_tabs: bool) -> str:
    """`lines` begin with the header."""
    candidates = (
        [options.delimiter] if options.delimiter else sorted(DELIMITERS, key=lambda one: prefer_tabs and one != "\t")
    )
    samples = {delimiter: _sample(lines, first_line, delimiter, options) for delimiter in candidates}
    samples = {delimiter: rows for delimiter, rows in samples.items() if rows}
    splitting = [delimiter for delimiter, rows in samples.items() if filled(rows[0][1]) > 1]
    if not splitting:
        for rows in [] if options.header_row else samples.values():
            refuse_a_title(rows)
        splitting = [delimiter for delimiter, rows in samples.items() if len(rows[0][1]) > 1]
    if len(splitting) < 2 or (prefer_tabs and "\t" in splitting):
        return (splitting or candidates)[0]

    fitting = [delimiter for delimiter in splitting if _mostly_fits(samples[delimiter])]
    if len(fitting) != 1:
        named = " or ".join(DELIMITERS[delimiter] for delimiter in splitting)
        raise WinnowError(f"Its header on line {first_line} could be split at {named}. Say which with --delimiter.")
    return fitting[0]


def _sample(lines: Sequence[str], first_line: int, delimiter: str, options: ReadOptions) -> list[tuple[int, list[str]]]:
    reader, start = split(lines, delimiter, options), first_line
    rows: list[tuple[int, list[str]]] = []
    try:
        for cells in islice(reader, SAMPLE_ROWS):
            if filled(cells) or not rows:
                rows.append((start, cells))
            start = first_line + reader.line_num
    except csv.Error:
        # The wrong delimiter, or a fault that the real reading will name.
        pass
    return rows


def _mostly_fits(rows: Sequence[tuple[int, Sequence[str]]]) -> bool:
    header, *body = (cells for _, cells in rows)
    return 2 * sum(len(cells) == len(header) for cells in body) > len(body)
