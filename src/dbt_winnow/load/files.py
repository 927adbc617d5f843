"""A file to load, and the user's options for reading it."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import LINEAGE


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str = "utf-8"
    delimiter: str | None = None
    header_row: int | None = None
    has_quotes: bool = True
    sheet: str | None = None
    # The names that no column may have.
    reserved: tuple[str, ...] = tuple(LINEAGE)


class InputFile:
    """It stays open from its checksum to its last row, so both are of one file even if another takes its name."""

    def __init__(self, path: Path, stored: BinaryIO, options: ReadOptions) -> None:
        self.path, self.options, self._stored = path, options, stored
        self.is_gzipped = path.suffix.lower() == ".gz"
        self.suffix = (Path(path.stem) if self.is_gzipped else path).suffix.lower()
        self._size = max(1, stored.seek(0, io.SEEK_END))

    @property
    def share_read(self) -> float:
        return self._stored.tell() / self._size

    @property
    def has_grown(self) -> bool:
        return self._stored.seek(0, io.SEEK_END) > self._size

    def binary(self) -> BinaryIO:
        """Its content, from the start."""
        self._stored.seek(0)
        return cast(BinaryIO, gzip.GzipFile(fileobj=self._stored)) if self.is_gzipped else self._stored

    def checksum(self) -> str:
        return hashlib.file_digest(cast(io.BufferedReader, self.binary()), "sha256").hexdigest()

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """Its content with line ends as they are."""
        text = io.TextIOWrapper(self.binary(), self.options.encoding, newline="")
        try:
            yield text
        except UnicodeError as error:
            mend = "Name its encoding with --encoding, such as cp1252 or utf-16."
            raise WinnowError(f"It is not {self.options.encoding} text ({error}). {mend}") from error
        finally:
            text.detach()


@contextmanager
def open_input(path: Path, options: ReadOptions) -> Iterator[InputFile]:
    try:
        with path.open("rb") as stored:
            yield InputFile(path, stored, options)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise WinnowError(
            f"It is not a whole gzip file ({error}). Fetch it again, or take .gz off its name."
        ) from error
    except OSError as error:
        raise WinnowError(f"It cannot be read: {error.strerror or error}.") from error


def read_line(text: TextIO) -> str:
    line = text.readline(limits.LINE_CHARACTERS + 1)
    if len(line) > limits.LINE_CHARACTERS:
        raise limits.past("A line", limits.LINE_CHARACTERS, "characters", "Check the file's format, or split the line.")
    return line
