"""A JSON array of objects, and JSON Lines. Numbers and nested values keep the text that was sent."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NoReturn

import msgspec

from dbt_winnow.errors import WinnowError
from dbt_winnow.load import limits
from dbt_winnow.load.batches import Batch, Row, check_width, column_names, in_batches, key_of
from dbt_winnow.load.files import InputFile, read_line

_BOM = "\ufeff"
_WORDS = {True: "true", False: "false", None: None}


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


# An object comes as a tuple of pairs, in which a repeated key can still be seen.
_decode = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=_refuse_constant
).decode
_slices_of_object = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_slices_of_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


def read_json_lines(file: InputFile) -> Iterator[Batch]:
    with file.text() as text:
        lines = enumerate(iter(lambda: read_line(text), ""), 1)
        records = (
            (number, (line.removeprefix(_BOM) if number == 1 else line).rstrip("\r\n")) for number, line in lines
        )
        yield from _Records("Line", file.options.reserved).batches(one for one in records if one[1].strip())


def read_json(file: InputFile) -> Iterator[Batch]:
    """People give JSON Lines this suffix too."""
    with file.text() as text:
        start = text.read(65536).removeprefix(_BOM)
        content = start + text.read(limits.UNSTREAMED_BYTES) if start.lstrip().startswith("[") else None
    if content is not None:
        elements = enumerate((bytes(raw).decode() for raw in _elements(content)), 1)
        return _Records("Element", file.options.reserved).batches(elements)
    if not re.match(r'\s*\{[^\r\n]*"', start):
        raise WinnowError(
            "It is neither a JSON array nor an object on each line. Put its records in [ ], or give --format."
        )
    return read_json_lines(file)


def _elements(content: str) -> list[msgspec.Raw]:
    if len(content) > limits.UNSTREAMED_BYTES:
        raise limits.past(
            "The array", limits.UNSTREAMED_BYTES, "characters", "Save it as JSON Lines, which has no limit."
        )
    data = content.encode()
    try:
        return _slices_of_array(data)
    except RecursionError as error:
        raise _too_deep("An element") from error
    except msgspec.DecodeError as error:
        place = re.search(r"byte (\d+)", str(error))
        line = data.count(b"\n", 0, int(place[1]) if place else len(data.rstrip())) + 1
        raise WinnowError(
            f"The array breaks on line {line} ({error}), so it cannot be split with certainty. Mend it there."
        ) from error


def _too_deep(what: str) -> WinnowError:
    return limits.past(what, limits.JSON_DEPTH, "levels of nesting", "Flatten it, or send it as a JSON string.")


def _depth(record: Any) -> int:
    depth, level = 0, [record]
    while level:
        depth += 1
        children = (child[1] if isinstance(value, tuple) else child for value in level for child in value)
        level = [child for child in children if isinstance(child, tuple | list)]
    return depth


class _Records:
    """Turns records into rows, under the columns seen so far."""

    def __init__(self, noun: str, reserved: tuple[str, ...]) -> None:
        self._noun, self._reserved = noun, reserved
        self._names: list[str] = []
        self._places: dict[str, int] = {}
        self._places_of = lru_cache(1024)(self._find_places)

    def batches(self, records: Iterable[tuple[int, str]]) -> Iterator[Batch]:
        return in_batches(self._names, ((self._row(number, text), len(text)) for number, text in records))

    def _row(self, number: int, text: str) -> Row:
        try:
            pairs = _decode(text)
            if not isinstance(pairs, tuple):
                return text
            keys, cells = zip(*pairs, strict=True) if pairs else ((), ())
            if any(type(cell) is not str for cell in cells):
                cells = self._as_texts(pairs, text)
            if "\\u" in text:
                # Half a surrogate pair is not text that can be stored.
                "".join(filter(None, (*keys, *cells))).encode()
            places = self._places_of(keys)
        except (ValueError, msgspec.DecodeError):
            return text
        except RecursionError as error:
            raise _too_deep(f"{self._noun} {number}") from error
        except WinnowError as error:
            raise WinnowError(f"{self._noun} {number}: {error}") from error
        if places is None:
            return cells
        row: list[str | None] = [None] * len(self._names)
        for place, cell in zip(places, cells, strict=True):
            row[place] = cell
        return row

    def _as_texts(self, pairs: Any, text: str) -> tuple[Any, ...]:
        nested = {key for key, value in pairs if isinstance(value, tuple | list)}
        if nested and _depth(pairs) > limits.JSON_DEPTH:
            raise _too_deep("It")
        slices = _slices_of_object(text) if nested else {}
        return tuple(bytes(slices[key]).decode() if key in nested else _WORDS.get(value, value) for key, value in pairs)

    def _find_places(self, keys: tuple[str, ...]) -> list[int] | None:
        """Each key's column, or None if they are the first columns in order."""
        if len(set(keys)) < len(keys):
            raise ValueError("A key has two values.")
        places = []
        for name in column_names(keys, self._reserved):
            if key_of(name) not in self._places:
                self._places[key_of(name)] = len(self._names)
                self._names.append(name)
            places.append(self._places[key_of(name)])
        check_width(len(self._names))
        return None if places == list(range(len(places))) else places
