"""The stated limits. Each is checked as a file is read, so the refusal comes at once."""

from dbt_winnow.errors import WinnowError

CELL_CHARACTERS = 16_000_000
LINE_CHARACTERS = 64_000_000
COLUMNS = 2_000
JSON_DEPTH = 200
# A JSON array and a workbook's texts are held in memory.
UNSTREAMED_BYTES = 1_000_000_000


def past(what: str, limit: int, unit: str, mend: str) -> WinnowError:
    return WinnowError(f"{what} is past the limit of {limit:,} {unit}. {mend}")
