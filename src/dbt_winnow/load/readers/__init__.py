"""One reader for each format. A reader gives at least one batch, so that a file with no rows still has its columns."""

from collections.abc import Callable, Iterator

from dbt_winnow.errors import WinnowError
from dbt_winnow.load.batches import Batch
from dbt_winnow.load.files import InputFile
from dbt_winnow.load.readers.delimited import read_delimited
from dbt_winnow.load.readers.json_records import read_json, read_json_lines
from dbt_winnow.load.readers.parquet import read_parquet
from dbt_winnow.load.readers.workbook import read_workbook

READERS: dict[str, Callable[[InputFile], Iterator[Batch]]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "json": read_json,
    "jsonl": read_json_lines,
    "parquet": read_parquet,
    "xlsx": read_workbook,
}
_OTHER_SUFFIXES = {"txt": "csv", "psv": "csv", "tab": "tsv", "ndjson": "jsonl", "pq": "parquet", "xlsm": "xlsx"}


def format_of(file: InputFile) -> str:
    suffix = file.suffix.removeprefix(".")
    name = file.options.format or _OTHER_SUFFIXES.get(suffix, suffix)
    if name not in READERS:
        raise WinnowError(f"Its name does not tell its format. Give --format, one of: {', '.join(READERS)}.")
    return name
