"""Finds the header and the delimiter of a file, and says so when it cannot be sure."""

import csv
import re
from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import key_of
from dbt_winnow.load.files import BOM, InputFile, ReadOptions
from dbt_winnow.load.names import trimmed_names
from dbt_winnow.load.readers.splitting import split

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}
SAMPLE_ROWS = 50
# A number, a date or a time, in lower case.
_VALUE = re.compile(r"[-+]?[0-9][0-9.,:/ tz+-]*")
# The first rows, each with the number of its line.
Sample = list[tuple[int, list[str]]]


def filled(cells: Sequence[str | None]) -> int:
    return sum(bool(cell and cell.strip()) for cell in cells)


def _bare(name: str | None) -> str:
    """Where files were joined, a later header may still have its byte-order mark, and its quotes behind that."""
    return key_of((name or "").strip(f'{BOM}" '))


class Header:
    """A file's names, and whether a row only repeats them."""

    def __init__(self, names: Sequence[str]) -> None:
        trimmed_names(names)
        self.names, self.keys = names, [_bare(name) for name in names]

    def is_repeated_in(self, cells: Sequence[str | None]) -> bool:
        # Every row is asked, and nearly all differ at once.
        if _bare(cells[0]) != self.keys[0]:
            return False
        pairs = zip_longest(cells, self.keys, fillvalue="")
        return any(self.keys) and all(_bare(cell) == key for cell, key in pairs)


def note_a_doubtful_header(rows: Sequence[tuple[int, Sequence[str | None]]], file: InputFile) -> None:
    """Takes the first rows that are not blank, with their numbers."""
    if not rows or file.options.header_row or file.options.columns:
        return
    names, *below = ([_bare(cell) for cell in cells[: limits.COLUMNS]] for _, cells in rows[:3])
    values = [name for name in names if _VALUE.fullmatch(name)]
    # Years and months often name columns, but seldom the first, and seldom with cents.
    if values and (values[0] == names[0] or any(re.fullmatch(r"-?[0-9]+[.,][0-9]+", name) for name in values)):
        file.note(f"Its header holds '{values[0][:80]}', so it may be a row of data.", "--columns A,B,C")
    has_values = [any(map(_VALUE.fullmatch, cells)) for cells in below]
    if has_values == [False, True] and all(below[0]) and filled(names[1:]) < len(below[0]) - 1:
        number = rows[1][0]
        file.note(f"Its header has gaps, and row {number} may be the real one.", f"--header-row {number}")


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
    """`lines` begin with the header, or with the first row if --columns names the columns."""
    candidates = (
        [options.delimiter] if options.delimiter else sorted(DELIMITERS, key=lambda one: prefer_tabs and one != "\t")
    )
    samples = {delimiter: sample_of(lines, first_line, delimiter, options) for delimiter in candidates}
    samples = {delimiter: rows for delimiter, rows in samples.items() if rows}
    if options.columns:
        return _delimiter_for(len(options.columns), samples, prefer_tabs=prefer_tabs) or candidates[0]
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


def _delimiter_for(width: int, samples: Mapping[str, Sample], *, prefer_tabs: bool) -> str | None:
    """The one that splits the most rows into as many cells as there are names, with or without an empty one after."""
    fits = {
        delimiter: sum(len(cells) == width or cells[width:] == [""] for _, cells in rows)
        for delimiter, rows in samples.items()
    }
    # With one name, a delimiter that does split the rows shows that names are missing.
    best = [delimiter for delimiter, count in fits.items() if count == (min if width == 1 else max)(fits.values())]
    if len(best) > 1 and width > 1 and fits[best[0]] and not (prefer_tabs and "\t" in best):
        named = " or ".join(DELIMITERS[delimiter] for delimiter in best)
        raise WinnowError(f"Its rows could be split at {named}. Say which with --delimiter.")
    return best[0] if best else None


def sample_of(lines: Sequence[str], first_line: int, delimiter: str, options: ReadOptions) -> Sample:
    reader, start = split(lines, delimiter, options), first_line
    rows: Sample = []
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
