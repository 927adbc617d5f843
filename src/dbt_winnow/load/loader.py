"""Loads one file: whole and once, or not at all."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from dbt_winnow.engines import StagedEngine, TransactionalEngine
from dbt_winnow.errors import WinnowError
from dbt_winnow.load.batches import Batch
from dbt_winnow.load.direct import land_directly
from dbt_winnow.load.files import InputFile, ReadOptions, open_input
from dbt_winnow.load.landing import AlreadyLoaded, Arrival, Landed
from dbt_winnow.load.readers import READERS, format_of
from dbt_winnow.load.readers.workbook import sheet_of
from dbt_winnow.load.staged import land_staged


@dataclass(frozen=True)
class Loader:
    engine: TransactionalEngine | StagedEngine
    schema: str
    table: str
    options: ReadOptions
    again: bool = False

    def load(self, path: Path, progress: Callable[[float], None]) -> Landed | AlreadyLoaded:
        """`progress` is told the share of the file that has been read."""
        with open_input(path, self.options) as file:
            format_name = format_of(file)
            checksum = file.checksum() + (f" {sheet_of(file)}" if format_name == "xlsx" else "")
            # A name that is not valid text is recorded as near as it can be.
            name = str(path).encode(errors="backslashreplace").decode()
            arrival = Arrival(self.schema, self.table, name, checksum, self.again)
            with closing(_read_ahead(READERS[format_name], file, progress)) as batches:
                if isinstance(self.engine, StagedEngine):
                    return land_staged(self.engine, arrival, batches)
                return land_directly(self.engine, arrival, batches)


def _read_ahead(
    read: Callable[[InputFile], Iterator[Batch]], file: InputFile, progress: Callable[[float], None]
) -> Generator[Batch, None, None]:
    """Read the next batch while the engine writes this one."""
    batches = read(file)
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while batch := coming.result():
            progress(file.share_read)
            coming = reader.submit(next, batches, None)
            yield batch
    if file.has_grown:
        raise WinnowError("It grew while it was read. Load it once it is complete.")
