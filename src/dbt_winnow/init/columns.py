"""Decides what one column holds. Where two readings fit, it decides nothing."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from dbt_winnow.engines import Kind
from dbt_winnow.engines.base import Column
from dbt_winnow.init.names import Hints
from dbt_winnow.init.number_readings import number_readings
from dbt_winnow.init.readings import Reading, Texts
from dbt_winnow.init.survey import Overview, Survey, Trial
from dbt_winnow.init.time_readings import time_readings

ENOUGH = 0.9
# How many times more rows must fit only the one reading than only the other.
_DECISIVE = 20
_ROUNDS = 3
_NULL_WORD = re.compile(
    r"(?i)#?n[/.]?a\.?|\(?(null|none|nil|blank|empty)\)?|<na>|nan|nat|\\N|missing|unknown|tbd|k\.a\.|[-.?\u2013\u2014]+"
    r"|0000-00-00( 00:00:00)?"
)
_LETTERED = re.compile(r"[A-Za-z]{1,4}-?\d{2,}[A-Za-z]{0,3}|\d{3,}[A-Za-z]{1,3}")
_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.\w+|^(\+\d|\(\d{3}\))[\d ()./-]{7,}$|^\d{3}[-.]\d{3}[-.]\d{4}$")
_PERSONS_NAME = re.compile(r"[^\W\d]+\.?(,? [^\W\d][\w.'-]*){1,3}")
_TRUE, _FALSE = {"true", "t", "yes", "y"}, {"false", "f", "no", "n"}
_FOREIGN = {"ja": "true", "nein": "false", "nee": "false", "oui": "true", "non": "false", "si": "true", "sí": "true"}
_FOREIGN |= {"wahr": "true", "falsch": "false", "vrai": "true", "faux": "false"}


@dataclass(frozen=True)
class Finding:
    column: str
    hints: Hints
    overview: Overview
    # None for text.
    trial: Trial | None = None
    failures: Texts = field(default_factory=Counter)
    # Why digits stay text.
    code: str = ""
    # The readings that a person must choose among, and why.
    undecided: Sequence[Trial] = ()
    doubt: str = ""

    @property
    def filled(self) -> int:
        """The rows in which the field will not be missing."""
        return self.trial.converted + self.trial.failed if self.trial else self.overview.present

    @property
    def is_sensitive(self) -> bool:
        texts = self.overview.texts
        names_people = self.hints.is_of_people and _share(texts, filter(_PERSONS_NAME.fullmatch, texts)) > 0.5
        holds_contacts = not self.trial and any(map(is_contact, texts))
        is_flag = self.trial and self.trial.reading.kind == "boolean"
        return (self.hints.is_personal and not (is_flag or self.hints.is_measure)) or names_people or holds_contacts


def is_contact(text: str) -> bool:
    return bool(_CONTACT.search(text))


def _share(texts: Texts, some: Iterable[str]) -> float:
    return sum(texts[text] for text in some) / max(texts.total(), 1)


def examine(survey: Survey, column: Column) -> Finding:
    finding = Finding(column.name, Hints.of(column.name), survey.overview(column))
    texts, tried, trials, failures = Counter(finding.overview.texts), list[Reading](), list[Trial](), Counter[str]()
    # What the best reading fails on may show a rarer spelling, or a value that needs more room.
    for _ in range(_ROUNDS):
        readings = _readings(texts, finding.hints, column)
        if readings == tried:
            break
        tried, trials = readings, survey.trials(column, readings)
        best = _best(trials)
        failures = survey.failures(column, best.reading) if best.failed else Counter()
        texts |= failures
        if best.converted < best.failed and len(trials) == 1:
            break
    return _decided(replace(finding, failures=failures), trials, is_typed=column.kind is not Kind.TEXT)


def _best(trials: Sequence[Trial]) -> Trial:
    return max(trials, key=lambda trial: trial.converted)


def _readings(texts: Texts, hints: Hints, column: Column) -> list[Reading]:
    nulls = sorted(filter(_NULL_WORD.fullmatch, texts), key=lambda text: (-texts[text], text))
    values = Counter({text: rows for text, rows in texts.items() if text not in nulls})
    times = time_readings(values, hints)
    # Under such a name, digits that are all times are nothing else.
    is_counted = hints.is_time and any("formats" in one.keys for one in times) and _counts_time(values, hints)
    numbers = [] if is_counted else number_readings(values, hints, is_typed=column.kind is not Kind.TEXT)
    readings = _boolean_readings(values, hints) or [*times, *numbers]
    return [replace(one, keys={**one.keys, "null_values": nulls}) if nulls else one for one in readings]


def _counts_time(values: Texts, hints: Hints) -> bool:
    return _share(values, (text for text in values if time_readings(Counter([text]), hints))) >= ENOUGH


def _boolean_readings(texts: Texts, hints: Hints) -> list[Reading]:
    mapped = {text: _FOREIGN[text.lower()] for text in sorted(texts) if text.lower() in _FOREIGN}
    words = {text: mapped.get(text, text).lower() for text in texts}
    true, false = ({text for text in texts if words[text] in side} for side in (_TRUE, _FALSE))
    digits = {"0", "1"} & texts.keys() if hints.is_flag or (true and false) else set()
    # A column of F alone, or of NO, may be a sex or a country.
    is_clear = (true and false) or hints.is_flag or {"true", "false", "yes"} & {text.lower() for text in texts}
    if not is_clear or _share(texts, true | false | digits) < 0.5:
        return []
    return [Reading({"type": "boolean"} | ({"map": mapped} if mapped else {}))]


def _decided(finding: Finding, trials: Sequence[Trial], *, is_typed: bool) -> Finding:
    if not trials or not (best := _best(trials)).converted:
        return finding
    if code := _why_a_code(finding, best, is_typed=is_typed):
        return replace(finding, code=code)
    share, place = best.converted / (best.converted + best.failed), trials.index(best)
    rivals = [one for other, one in enumerate(trials) if other != place and _is_rival(best, one, place, other)]
    covered = best.converted + max((one.alone[place] for one in rivals), default=0)
    if rivals and covered >= ENOUGH * (best.converted + best.failed):
        is_mixed = covered > best.converted
        doubt = "some values fit only one reading, and some only another" if is_mixed else "each reading fits"
        return replace(finding, undecided=[best, *rivals], doubt=doubt)
    if share < ENOUGH:
        return (
            replace(finding, undecided=[best], doubt=f"only {int(100 * share)}% convert") if share >= 0.5 else finding
        )
    if best.reading.keys.get("percent") and _has_bare_percentage(finding.overview.texts):
        return replace(finding, undecided=[best], doubt="a number without the sign could be a share or a percentage")
    return replace(finding, trial=best)


def _is_rival(best: Trial, one: Trial, place: int, other: int) -> bool:
    if best.reading.keys.get("units") != one.reading.keys.get("units") and one.reading.is_number:
        return one.alone[place] > (1 - ENOUGH) * best.converted
    is_outweighed = best.alone[other] > _DECISIVE * one.alone[place]
    return not is_outweighed and bool(best.differing[other] or one.alone[place] > (1 - ENOUGH) * best.converted)


def _has_bare_percentage(texts: Texts) -> bool:
    return any(re.fullmatch(r"-?0*[1-9][\d.,]*", text) for text in texts)


def _why_a_code(finding: Finding, best: Trial, *, is_typed: bool) -> str:
    keys, hints = best.reading.keys, finding.hints
    if not best.reading.is_number or "units" in keys or "percent" in keys:
        return ""
    if hints.is_code:
        return "its name says that it is a code"
    is_whole = keys["type"] in ("bigint", "decimal(38,0)")
    if is_typed or not is_whole:
        return ""
    if best.padded:
        return "leading zeros show that it is a code"
    if not hints.is_measure and any(map(_LETTERED.fullmatch, finding.failures)):
        return "letters among its digits show that it is a code"
    return "so many digits are a code" if keys["type"] != "bigint" and not hints.is_measure else ""
