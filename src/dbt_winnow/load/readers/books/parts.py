"""The XML parts of a workbook that is a zip, and the ISO 8601 times in them."""

import re
import zipfile
from collections.abc import Container, Iterator
from decimal import Decimal
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, XMLPullParser

from dbt_winnow.load import limits
from dbt_winnow.load.readers.typed import duration_text

SAVE_AS_CSV = "Save the sheet as CSV."
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?")


class Parts:
    def __init__(self, content: BinaryIO) -> None:
        self._packed = zipfile.ZipFile(content)
        members = self._packed.infolist()
        limits.check_unpacked("The unpacked workbook", sum(member.file_size for member in members), SAVE_AS_CSV)
        # Excel minds neither letter case nor the kind of slash, so some programs get them wrong.
        self._members = {_key(member.filename): member for member in members}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def elements(self, name: str, wanted: Container[str], opening: Container[str] = ()) -> Iterator[Element]:
        """Those with these local names, as each ends, or as it begins for `opening`. The whole is never in memory."""
        parser: Any = XMLPullParser(["start", "end"] if opening else ["end"])
        held = 0
        with self._packed.open(self._members[_key(name)]) as part:
            while True:
                piece = part.read(65536)
                parser.feed(piece) if piece else parser.close()
                held += len(piece)
                for event, element in parser.read_events():
                    if local_name(element) in (wanted if event == "end" else opening):
                        yield element
                        if event == "end":
                            element.clear()
                            held = 0
                if held > limits.LINE_CHARACTERS:
                    raise limits.past("A row of the workbook", limits.LINE_CHARACTERS, "bytes", "Shorten its cells.")
                if not piece:
                    return


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    """By their local names."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def iso_text(written: str) -> str:
    """A date, time or duration, spelt as those of the other formats are."""
    if found := _DURATION.fullmatch(written):
        days, hours, minutes, seconds = (Decimal(part or 0) for part in found.groups()[1:])
        milliseconds = round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000)
        return duration_text(-milliseconds if found[1] else milliseconds, 3)
    return re.sub(r"(?<=\d)T(?=\d)", " ", written)
