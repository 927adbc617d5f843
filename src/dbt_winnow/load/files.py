"""A file to load, and the user's options for reading it."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO, TextIO, cast

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits

BOM = "\ufeff"
_OTHER_SUFFIXES = {"txt": "csv", "psv": "csv", "tab": "tsv", "ndjson": "jsonl", "pq": "parquet", "xlsm": "xlsx"}


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str = "utf-8"
    delimiter: str | None = None
    header_row: int | None = None
    columns: tuple[str, ...] = ()
    has_quotes: bool = True
    trust_quotes: bool = False
    escape: str | None = None
    skip_spaces: bool = False
    sheet: str | None = None
    records: str | None = None
    flatten: bool = False
    explode: str | None = None

    def __post_init__(self) -> None:
        if self.columns and self.header_row:
            raise WinnowError("--columns is for a file with no header, so leave out either it or --header-row.")
        if self.escape and self.escape == self.delimiter:
            raise WinnowError("--escape and --delimiter name the same character. Change one.")


@dataclass(frozen=True)
class Note:
    """Something to know about a file that landed. `option` would read the file another way."""

    words: str
    option: str = ""


class InputFile:
    """It stays open from its checksum to its last row, so both are of one file even if another takes its name."""

    def __init__(self, path: PurePath, stored: BinaryIO, options: ReadOptions) -> None:
        self.options, self._stored = options, stored
        self.is_gzipped = path.suffix.lower() == ".gz"
        self.suffix = (PurePath(path.stem) if self.is_gzipped else path).suffix.lower()
        self.format = options.format or _OTHER_SUFFIXES.get(self.suffix[1:], self.suffix[1:])
        self._size = max(1, stored.seek(0, io.SEEK_END))
        self.notes: list[Note] = []

    @property
    def share_read(self) -> float:
        return self._stored.tell() / self._size

    @property
    def has_grown(self) -> bool:
        return self._stored.seek(0, io.SEEK_END) > self._size

    def has_noted(self, option: str) -> bool:
        return any(note.option == option for note in self.notes)

    def note(self, words: str, option: str = "") -> None:
        """Only the first reason for each option is kept."""
        if Note(words, option) not in self.notes and not (option and self.has_noted(option)):
            self.notes.append(Note(words, option))

    def binary(self) -> BinaryIO:
        """Its content, from the start."""
        self._stored.seek(0)
        return cast(BinaryIO, gzip.GzipFile(fileobj=self._stored)) if self.is_gzipped else self._stored

    def unpacked_size(self) -> int:
        """It stops counting once it is past the limit."""
        if not self.is_gzipped:
            return self._size
        return self.binary().seek(limits.UNPACKED_BYTES + 1)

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
    with reading_errors(), path.open("rb") as stored:
        yield InputFile(path, stored, options)


@contextmanager
def reading_errors() -> Iterator[None]:
    try:
        yield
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
