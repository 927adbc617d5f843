"""Loads one file: whole and once, or not at all."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace
from pathlib import Path

from dbt_winnow.engines import Engine, StagedEngine, TransactionalEngine
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.load.archives import is_workbook, open_archive
from dbt_winnow.load.batches import Batch
from dbt_winnow.load.direct import land_directly
from dbt_winnow.load.files import InputFile, ReadOptions, open_input
from dbt_winnow.load.landing import AlreadyLoaded, Arrival, Landed, LateNameError
from dbt_winnow.load.names import Naming
from dbt_winnow.load.readers import format_of, read
from dbt_winnow.load.readers.workbook import BOOKS, sheet_of
from dbt_winnow.load.staged import land_staged

# Is told the share of a file that has been read.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Attempt:
    """What became of a file, or of one member of a zip."""

    path: Path
    # A slash and the member's name, for a file in a zip.
    member: str
    result: Landed | AlreadyLoaded | WinnowError

    @property
    def name(self) -> str:
        return f"{self.path}{self.member}"


@dataclass(frozen=True)
class Loader:
    engine: Engine
    schema: str
    table: str
    options: ReadOptions
    again: bool = False
    # The name to record in place of the file's own.
    alias: str | None = None

    def load(self, path: Path, progress: Progress) -> Iterator[Attempt]:
        # A workbook is a zip too, and may be named as one.
        if path.suffix.lower() != ".zip" or (self.options.format in BOOKS and is_workbook(path)):
            yield self._attempt(path, "", open_input(path, self.options), progress)
            return
        try:
            with open_archive(path) as archive:
                for done, member in enumerate(archive.members):

                    def of_member(share: float, done: int = done) -> None:
                        progress((done + share) / len(archive.members))

                    yield self._attempt(path, f"/{member.filename}", archive.open(member, self.options), of_member)
        except Exception as error:
            yield Attempt(path, "", _refusal(error))

    def _attempt(
        self, path: Path, member: str, opened: AbstractContextManager[InputFile], progress: Progress
    ) -> Attempt:
        try:
            with opened as file:
                result = self._land(file, self._arrival(file, path, member), progress)
        except Exception as error:
            return Attempt(path, member, _refusal(error))
        return Attempt(path, member, replace(result, notes=tuple(file.notes)) if isinstance(result, Landed) else result)

    def _arrival(self, file: InputFile, path: Path, inner: str) -> Arrival:
        format_name, checksum = format_of(file), file.checksum()
        if format_name in BOOKS:
            sheet = sheet_of(file)
            checksum += f" {sheet.title}"
            inner += f"/{sheet.title}" if sheet.is_one_of_several else ""
        name = (self.alias.removesuffix(inner) if self.alias else str(path)) + inner
        # A name that is not valid text is recorded as near as it can be.
        return Arrival(self.schema, self.table, name.encode(errors="backslashreplace").decode(), checksum, self.again)

    def _land(self, file: InputFile, arrival: Arrival, progress: Progress) -> Landed | AlreadyLoaded:
        try:
            with closing(_read_ahead(file, progress)) as batches:
                if isinstance(self.engine, StagedEngine):
                    return land_staged(self.engine, arrival, batches)
                assert isinstance(self.engine, TransactionalEngine)
                return land_directly(self.engine, arrival, batches)
        except LateNameError:
            naming = Naming()
            names = max((tuple(naming.names_for(batch.names)) for batch in read(file)), key=len)
            return self._land(file, replace(arrival, names=names), progress)


def _refusal(error: Exception) -> WinnowError:
    """A new error, since the trace of the old would keep the file's rows in memory."""
    if isinstance(error, WinnowError):
        return WinnowError(str(error))
    if isinstance(error, MemoryError):
        return WinnowError("There is not enough memory to read it. Split it, or save it as CSV or JSON Lines.")
    cause = f"{type(error).__name__}: {summary(error)[:300]}"
    return WinnowError(f"It could not be loaded ({cause}). Check that it is whole, or save it in another format.")


def _read_ahead(file: InputFile, progress: Progress) -> Generator[Batch, None, None]:
    """Read the next batch while the engine writes this one."""
    with closing(read(file)) as batches, ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while batch := coming.result():
            progress(file.share_read)
            coming = reader.submit(next, batches, None)
            yield batch
    if file.has_grown:
        raise WinnowError("It grew while it was read. Load it once it is complete.")
