"""The spellings in which a column's texts could be numbers, and the type that holds them with room to grow."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from dbt_winnow.init.names import Hints
from dbt_winnow.init.readings import Reading, Texts

# Only units that are known, since the C of C536379 is none. Those of one list mean the same.
_CURRENCIES = [
    ["$", "US$", "USD"],
    ["€", "EUR"],
    ["£", "GBP"],
    ["¥", "JPY"],
    ["₹", "INR", "Rs", "Rs."],
    ["R$", "BRL"],
    ["zł", "PLN"],
    ["Kč", "CZK"],
    ["kr", "kr."],
    *(
        [one]
        for one in [
            "AUD",
            "A$",
            "CAD",
            "C$",
            "CHF",
            "CNY",
            "DKK",
            "MXN",
            "NOK",
            "NZD",
            "SEK",
            "SGD",
            "ZAR",
            "₩",
            "₽",
            "₺",
        ]
    ),
]
_MEASURES = [
    ["lb", "lbs"],
    ["kg", "KG"],
    *([one] for one in ["g", "mg", "oz", "km", "m", "cm", "mm", "mi", "ft", "l", "ml", "h", "min", "s", "ms", "pcs"]),
    *([one] for one in ["kWh", "kW", "KB", "MB", "GB", "°C", "°F", "m²"]),
]
_FAMILY = {unit: tuple(family) for family in _CURRENCIES + _MEASURES for unit in family}
_UNIT = "|".join(map(re.escape, sorted(_FAMILY, key=len, reverse=True)))
_DRESSED = re.compile(
    rf"[-+( ]*(?:(?P<before>{_UNIT})[-+( ]*)?(?P<digits>[.,]?\d(?:[\d.,' ’]*\d)?[.,]?)(?P<exponent>[eE][-+]?\d{{1,3}})?"  # noqa: RUF001
    rf"[-) ]*(?P<after>{_UNIT}|%)?[-) ]*",
    re.ASCII,
)
_PLAIN = str.maketrans("\u00a0\u2009\u202f\u2212", "   -")
_MARKS = [(point, between) for point in ".," for between in (None, ",", ".", " ", "'", "\u2019") if point != between]
_SPARE_DIGITS = 3
# More places than this come from a float.
_MOST_PLACES = 8


@dataclass(frozen=True)
class _Number:
    rows: int
    digits: str
    exponent: str
    unit: str
    negative: str | None


def number_readings(texts: Texts, hints: Hints, *, is_typed: bool) -> list[Reading]:
    """With `is_typed`, the engine wrote the texts, so their marks are not in doubt."""
    numbers = [number for text, rows in texts.items() if (number := _undressed(text, rows))]
    units = Counter[tuple[str, ...]]()
    for number in numbers:
        if number.unit:
            units[_FAMILY.get(number.unit, ("%",))] += number.rows
    readings = []
    for family in [family for family, _ in units.most_common(2)] or [()]:
        own = [number for number in numbers if number.unit in ("", *family)]
        fitting = {marks: _values(own, *marks) for marks in (_MARKS[:1] if is_typed else _MARKS)}
        plausible = _plausible(fitting)
        readings += [_reading(fitting[marks], marks, hints, has_rival=len(plausible) > 1) for marks in plausible]
    return readings


def _undressed(text: str, rows: int) -> _Number | None:
    plain = text.translate(_PLAIN)
    found = _DRESSED.fullmatch(plain) if len(plain) < 80 else None
    if not found or (found["before"] and found["after"]):
        return None
    # 12g may be a seat, and m5 a motorway.
    is_code = (found["after"] and re.search(r"\d[a-z]$", plain)) or list(_FAMILY.get(found["before"], ())) in _MEASURES
    negative = "parentheses" if "(" in plain else "trailing_minus" if re.search(r"\d\D*-\D*$", plain) else None
    unit = found["before"] or found["after"] or ""
    return None if is_code else _Number(rows, found["digits"], found["exponent"] or "", unit, negative)


def _values(numbers: list[_Number], point: str, between: str | None) -> dict[_Number, Decimal]:
    grouped = rf"|[1-9]\d{{0,2}}({re.escape(between)}\d{{3}})+" if between else ""
    shape = re.compile(rf"(\d*{grouped})({re.escape(point)}\d*)?")
    return {
        one: Decimal(one.digits.replace(between or "_", "").replace(point, ".") + one.exponent).scaleb(
            -2 if one.unit == "%" else 0
        )
        for one in numbers
        if shape.fullmatch(one.digits)
    }


def _plausible(fitting: dict[tuple[str, str | None], dict[_Number, Decimal]]) -> list[tuple[str, str | None]]:
    """For each decimal mark, the simplest marks that read the most. The second must read some text otherwise."""
    rows = {marks: sum(one.rows for one in values) for marks, values in fitting.items()}
    best = [
        max((one for one in rows if one[0] == point), key=rows.__getitem__) for point, between in rows if not between
    ]
    first, *others = sorted(best, key=lambda marks: (-rows[marks], marks[0] != "."))
    rivals = [marks for marks in others if fitting[marks].items() - fitting[first].items()]
    return [first, *rivals] if rows[first] else []


def _reading(
    values: dict[_Number, Decimal], marks: tuple[str, str | None], hints: Hints, *, has_rival: bool
) -> Reading:
    units = sorted({one.unit for one in values} - {"", "%"})
    is_percent = any(one.unit == "%" for one in values)
    is_amount = not is_percent and (hints.is_amount or any(list(_FAMILY[unit]) in _CURRENCIES for unit in units))
    keys = _type_for(values, is_amount=is_amount, has_fraction=is_percent)
    point, between = marks
    keys |= {
        "decimal_mark": point != "." and point,
        "thousands_mark": between,
        "units": units,
        "negative": sorted({one.negative for one in values if one.negative}),
        "percent": is_percent,
    }
    meaning = f'with "{between}" between thousands' if between else f'with "{point}" as the decimal mark'
    label = " ".join(filter(None, [f"in {units[0]}" if units else "as a percentage" * is_percent, meaning * has_rival]))
    return Reading({key: value for key, value in keys.items() if value}, label)


def _places(value: Decimal) -> int:
    return len(f"{value:f}".partition(".")[2].rstrip("0"))


def _type_for(values: dict[_Number, Decimal], *, is_amount: bool, has_fraction: bool) -> dict[str, Any]:
    # An odd 1e5 among whole numbers is more likely a slip than a sign of floats.
    with_exponent = [value for one, value in values.items() if one.exponent]
    plain = [value for one, value in values.items() if not one.exponent]
    places = max(map(_places, plain), default=0)
    is_scientific = with_exponent and (places or len(with_exponent) > len(plain) / 10)
    if not is_amount and (places > _MOST_PLACES or is_scientific):
        return {"type": "double"}
    whole = max((value.adjusted() + 1 for value in plain), default=1)
    if not (places or is_amount or has_fraction):
        return {"type": "bigint" if whole <= 18 else "decimal(38,0)"}
    # A float prints 0.3 as 0.30000000000000004.
    meant = max((_places(Decimal(f"{value:.13g}")) for value in plain if _places(value) > _MOST_PLACES), default=0)
    meant = max([meant, *(count for count in map(_places, plain) if count <= _MOST_PLACES)])
    scale = min(max(meant, 2) if is_amount else meant + 2, _MOST_PLACES if is_amount else _MOST_PLACES + 2)
    precision = 18 if whole + _SPARE_DIGITS + scale <= 18 else 38
    return {"type": f"decimal({precision},{scale})", "round": places > scale and "nearest"}
