"""The files inside a zip."""

import lzma
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.files import InputFile, ReadOptions, reading_errors

# What a broken zip raises. A password, or a way of packing that Python lacks, is a RuntimeError.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)
_CLUTTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")
_UNPACK = "Unpack it, and load its files."


class Archive:
    def __init__(self, packed: zipfile.ZipFile) -> None:
        self._packed = packed
        self.members = [member for member in packed.infolist() if _is_data(member)]
        if not self.members:
            raise WinnowError("The zip holds no file. Fetch it again.")
        if len(self.members) > limits.MEMBERS:
            raise limits.past("The number of files", limits.MEMBERS, "a zip", _UNPACK)
        self._size = 0
        # zipfile never gives more of a member than the size that is stated for it.
        self._count(sum(member.file_size for member in self.members))

    def _count(self, size: int) -> None:
        self._size += size
        limits.check_unpacked("The unpacked zip", self._size, _UNPACK)

    @contextmanager
    def open(self, member: zipfile.ZipInfo, options: ReadOptions) -> Iterator[InputFile]:
        """It is unpacked to disk, since Parquet and workbooks are not read from start to end."""
        with reading_errors(), tempfile.TemporaryFile() as stored:
            with _zip_errors(), self._packed.open(member) as content:
                shutil.copyfileobj(content, stored)
            file = InputFile(PurePosixPath(member.filename), stored, options)
            if file.is_gzipped:
                self._count(file.unpacked_size() - member.file_size)
            yield file


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    with reading_errors(), _zip_errors(), zipfile.ZipFile(path) as packed:
        yield Archive(packed)


def is_workbook(path: Path) -> bool:
    with suppress(*ZIP_ERRORS, OSError), zipfile.ZipFile(path) as packed:
        return not {"[Content_Types].xml", "content.xml"}.isdisjoint(packed.namelist())
    return False


def _is_data(member: zipfile.ZipInfo) -> bool:
    parts = member.filename.replace("\\", "/").split("/")
    return bool(parts[-1]) and not parts[-1].startswith("._") and not any(part in _CLUTTER for part in parts)


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS as error:
        cause = "it has a password" if "password" in str(error) else error
        raise WinnowError(f"It cannot be unpacked ({cause}). Fetch it again, or unpack it yourself.") from error
