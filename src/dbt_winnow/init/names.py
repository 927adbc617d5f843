"""A column's name as a field's name, and what that name suggests about its values."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

# An engine may cut a name at 63 bytes, and routing puts a prefix before each field's.
_MOST_BYTES = 40
_SPELLED_OUT = {"#": " no ", "%": " percent ", "&": " and ", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d"}
_WINNOWS = {"input_id", "reject_reason", "all_reasons", "reject_detail", "duplicate_of", "warnings"}


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# A field of such a name works, but every query of it would need quotes.
_KEYWORDS = _words("""
    all and any array as asc between both by case cast check column constraint create cross default desc distinct do
    else end except false for foreign from full grant group having in inner intersect into is join left like limit not
    null offset on only or order outer primary references right select some table then to true union unique user using
    when where window with""")
_AMOUNTS = _words("""
    amount amt balance betrag budget charge cost credit debit discount fee gross importe income montant net paid payment
    precio preis premium price prix profit refund revenue salary sales spend subtotal tax total umsatz vat wage""")
_MEASURES = _words("""
    age anzahl count days distance duration height hours items length menge minutes percent qty quantity rate ratio
    score seconds share size units weight width""")
_CODES = _words("""
    account barcode bic cep code ean fax fips gtin iban imei isbn mobile phone pin plz postal postcode sku ssn swift tel
    telefon telephone upc zip zipcode""")
_NUMBERINGS = _words("no nr num number nummer ref reference")
_KEYS = _words("guid id key uuid") | _NUMBERINGS
_TIMES = _words("at birthday created date datetime datum day dob epoch fecha modified on time timestamp ts updated")
_BIRTHS = _words("birth birthdate birthday born dob geburtsdatum")
_PERSONAL = _BIRTHS | _words("""
    address email fax firstname forename fullname iban lastname mail mobile nachname passport phone ssn street surname
    tel telefon telephone username vorname""")
_PEOPLE = _words("""
    agent author buyer client contact customer driver employee family first full given guest holder kunde last maiden
    manager member middle owner patient person recipient rep sender student user""")


def snake_case(name: str) -> str:
    apart = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name).casefold()
    letters = "".join(_SPELLED_OUT.get(letter) or _without_accent(letter) for letter in apart)
    return "_".join("".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in letters).split())


def _without_accent(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[0]
    return bare if bare.isascii() else "" if "\u0300" <= letter <= "\u036f" else letter


def field_names(columns: Sequence[str]) -> list[str]:
    """A column that has a good name already keeps it, whatever comes before."""
    wanted = [_allowed(snake_case(column)) for column in columns]
    taken = {name for name, column in zip(wanted, columns, strict=True) if name == column}
    names = []
    for name, column in zip(wanted, columns, strict=True):
        numbered = (name if number == 1 else f"{name}_{number}" for number in range(1, len(columns) + 2))
        names.append(name if name == column else next(one for one in numbered if one not in taken))
        taken.add(names[-1])
    return names


def _allowed(name: str) -> str:
    short = name.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("_")
    if not short or short[0].isdigit():
        return f"column_{short}".rstrip("_") if short else "unnamed"
    if short.startswith("raw_") or short == "raw" or short in _WINNOWS:
        return f"sent_{short}"
    return f"{short}_value" if short in _KEYWORDS else short


@dataclass(frozen=True)
class Hints:
    words: tuple[str, ...]

    @classmethod
    def of(cls, column: str) -> "Hints":
        return cls(tuple(word for word in re.split(r"[_\d]+", snake_case(column)) if word) or ("",))

    def _has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)

    @property
    def is_amount(self) -> bool:
        return self._has(_AMOUNTS) and self.words[-1] not in _MEASURES | _KEYS | _CODES | _TIMES | {"year", "month"}

    @property
    def is_measure(self) -> bool:
        return self.is_amount or (self._has(_MEASURES) and self.words[-1] not in _KEYS | _CODES)

    @property
    def is_code(self) -> bool:
        return not self.is_measure and (self._has(_CODES) or (self.words[-1] in _NUMBERINGS and len(self.words) > 1))

    @property
    def is_key(self) -> bool:
        return self.words[-1] in _KEYS

    @property
    def is_time(self) -> bool:
        return self._has(_TIMES | _BIRTHS) and not self.is_key and not self.is_measure

    @property
    def is_birth(self) -> bool:
        return self._has(_BIRTHS)

    @property
    def is_flag(self) -> bool:
        return self.words[0] in ("is", "has") or self.words[-1] == "flag"

    @property
    def is_personal(self) -> bool:
        is_name = self.words == ("name",) or ("name" in self.words and self.is_of_people)
        return is_name or (self._has(_PERSONAL) and self.words[-1] != "id")

    @property
    def is_of_people(self) -> bool:
        return self._has(_PEOPLE)
