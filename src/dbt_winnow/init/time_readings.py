"""The formats in which a column's texts could be dates or times."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import Any

from dbt_winnow.init.names import Hints
from dbt_winnow.init.readings import Reading, Texts

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WRITTEN = re.compile(
    r"(?:(?P<weekday>(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*)(?P<after_weekday>,? ))?"
    r"(?P<a>\d{1,4}|[A-Za-z]{3,9})(?P<ab>[-/. ]|\. |)(?P<b>\d{1,2}|[A-Za-z]{3,9})(?P<bc>[-/. ]|[,.] |)(?P<c>\d{1,4})"
    r"(?:(?P<gap>[ T]|, | at )\d\d?:\d\d(?P<seconds>:\d\d(?P<fraction>[.,]\d+)?)?(?P<half> ?[AaPp][Mm])?"
    r"(?P<zone> ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?))?)?",
    re.ASCII,
)
_ORDERS = {"dmy": "with the day first", "mdy": "with the month first", "ymd": "with the year first"}
# Digits are taken for a time only under a name that says so, and only within these decades.
_COUNTS = {
    "%Y%m%d": r"(19|20)\d\d[01]\d[0-3]\d",
    "%Y%m%d%H%M%S": r"(19|20)\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d[0-5]\d",
    "epoch_seconds": r"(9|[12]\d)\d{8}(\.\d+)?",
    "epoch_millis": r"(9|[12]\d)\d{11}(\.0+)?",
    "epoch_micros": r"(9|[12]\d)\d{14}",
    "excel": r"[3-5]\d{4}(\.\d+)?",
}
_MOST_FORMATS = 4


def time_readings(texts: Texts, hints: Hints) -> list[Reading]:
    """One for each order of day, month and year that some text could be in."""
    by_order: dict[str | None, Counter[str]] = {}
    has_clock = is_too_fine = False
    numeric = []
    for text, rows in texts.items():
        found = _WRITTEN.fullmatch(re.sub("[\u00a0\u2009\u202f]", " ", text)) if len(text) < 80 else None
        formats = (found and _formats(found)) or (_counted(text) if hints.is_time else {})
        for order, format in formats.items():
            by_order.setdefault(order, Counter())[format] += rows
        if formats:
            has_clock |= ":" in text or bool(re.fullmatch(r"\d{5}\.\d*[1-9]\d*|\d{9,}(\.\d+)?", text))
            is_too_fine |= bool(re.search(r"(:\d\d[.,]|^\d{9,10}\.)\d{6}\d*[1-9]", text))
            numeric += [found] if found and "ymd" in formats else []

    certain = by_order.pop(None, Counter())
    # Years vary less than days.
    if len({found["a"] for found in numeric}) >= 3 * len({found["c"] for found in numeric}):
        by_order.pop("ymd", None)
    keys: dict[str, Any] = {"type": "timestamp" if has_clock else "date"} | (
        {"round": "nearest"} if is_too_fine else {}
    )
    return [
        Reading(keys | _format_keys(certain + formats, hints), _ORDERS.get(order or "", ""))
        for order, formats in (by_order or {None: Counter()}).items()
        if certain or formats
    ]


def _counted(text: str) -> dict[str | None, str]:
    return next(({None: format} for format, shape in _COUNTS.items() if re.fullmatch(shape, text)), {})


def _format_keys(counted: Counter[str], hints: Hints) -> dict[str, Any]:
    listed = sorted(counted, key=lambda format: (-counted[format], format))
    # A number does not say which count it is, so a contract takes only one.
    counts = [format for format in listed if format in _COUNTS and "%" not in format]
    formats = [format for format in listed if format not in counts[1:]]
    # May is both short and long, so it proves neither.
    formats = [
        one
        for one in formats
        if "%m?" not in one or not {one.replace("%m?", code) for code in ("%b", "%B")} & {*formats}
    ]
    formats = [
        one.replace("%m?", code)
        for one in formats[:_MOST_FORMATS]
        for code in (("%b", "%B") if "%m?" in one else ("",))
    ]
    keys: dict[str, Any] = {} if formats == ["iso"] else {"formats": formats}
    if hints.is_birth and "%y" in "".join(formats):
        keys["years_from"] = datetime.now(UTC).year - 99
    return keys


def _formats(found: re.Match[str]) -> dict[str | None, str]:
    """By the order that each takes the parts to be in, which is None if only one is possible."""
    parts, marks = [found[name] for name in "abc"], [found["ab"], found["bc"]]
    is_numeric = all(part.isdigit() for part in parts)
    if is_numeric and not (marks[0] == marks[1] and marks[0].strip()):
        return {}
    start = ("%a" if len(found["weekday"]) == 3 else "%A") + found["after_weekday"] if found["weekday"] else ""
    clock = _clock(found)
    formats: dict[str | None, str] = {}
    for order in _ORDERS:
        codes = [_code(part, role) for part, role in zip(parts, order, strict=True)]
        if all(codes):
            formats[order] = f"{start}{codes[0]}{marks[0]}{codes[1]}{marks[1]}{codes[2]}{clock}"
    if len(parts[0]) == 4 and formats:
        is_iso = re.fullmatch(r"%Y([-/.])%m\1%d([ T]%H:%M(:%S(\.%f)?)?( ?%z)?)?", formats["ymd"])
        return {None: "iso" if is_iso else formats["ymd"]}
    if not is_numeric and formats:
        # Beside a month's name, a year of two digits comes last.
        return {None: next(iter(formats.values()))}
    return formats


def _code(part: str, role: str) -> str:
    if not part.isdigit():
        name = part.lower()
        is_long, is_short = name in _MONTHS, name in [month[:3] for month in _MONTHS]
        return "" if role != "m" else "%m?" if is_long and is_short else "%B" if is_long else "%b" * is_short
    if role == "y":
        return {4: "%Y", 2: "%y"}.get(len(part), "")
    return f"%{role}" * (len(part) <= 2 and 1 <= int(part) <= (12 if role == "m" else 31))


def _clock(found: re.Match[str]) -> str:
    if not found["gap"]:
        return ""
    seconds = ":%S" * bool(found["seconds"]) + (f"{found['fraction'][0]}%f" if found["fraction"] else "")
    half = re.sub("[A-Za-z]+", "%p", found["half"] or "")
    zone = re.sub(r"Z|[+-].*", "%z", found["zone"] or "")
    return f"{found['gap']}{'%I' if half else '%H'}:%M{seconds}{half}{zone}"
