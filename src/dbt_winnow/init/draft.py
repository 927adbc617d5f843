"""A contract and its checks, drafted from what was found. Nothing that is only likely rejects a row."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from typing import Any

from dbt_winnow.init.columns import Finding
from dbt_winnow.init.evidence import evidence
from dbt_winnow.init.names import Hints, field_names

_MOST_CATEGORIES = 10
_ROWS_PER_CATEGORY = 10
_MOST_SUMS = 3
_FRESH_DAYS = 3
# dbt renders a test's arguments twice, so only plain words go into one.
_PLAIN_WORDS = re.compile(r"[\w .,/&+'-]{1,40}")
_LATE = ("updated", "modified", "end", "due", "expires", "expiry", "until", "to")


@dataclass(frozen=True)
class Entry:
    """Some YAML, and the comment lines above it."""

    value: Mapping[str, Any]
    comments: Sequence[str] = ()


@dataclass(frozen=True)
class Draft:
    fields: Sequence[Entry]
    # The contract's other keys.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # Members of a suite on the clean model.
    checks: Sequence[Entry] = ()
    # The field that seems to identify a row.
    key: str | None = None

    @property
    def contract(self) -> dict[str, Any]:
        return {**self.settings, "fields": [dict(one.value) for one in self.fields]}


def likely_key(findings: Sequence[Finding], rows: int) -> Finding | None:
    def fits(finding: Finding) -> bool:
        is_plain = not finding.trial or (finding.trial.reading.kind == "bigint" and not finding.trial.failed)
        is_named = finding.hints.is_key or (finding is findings[0] and bool(finding.code))
        return is_plain and is_named and finding.filled == finding.overview.distinct == rows > 1

    return next(filter(fits, findings), None)


def _main_time(findings: Sequence[Finding], rows: int) -> Finding | None:
    times = [one for one in findings if one.trial and one.trial.reading.is_time and one.filled == rows]
    events = [one for one in times if not one.hints.is_birth]
    return min(events, key=lambda one: any(word in _LATE for word in one.hints.words), default=None)


def draft_of(findings: Sequence[Finding], rows: int) -> Draft:
    named = dict(zip(field_names([one.column for one in findings]), findings, strict=True))
    key, main_time = likely_key(findings, rows), _main_time(findings, rows)
    fields, checks = [], []
    for name, finding in named.items():
        role = "It seems to identify a row" if finding is key else "It is the main time" * (finding is main_time)
        keys = {"name": name, **({} if finding.column == name else {"from": finding.column})}
        keys |= finding.trial.reading.keys if finding.trial else {}
        marks = {"required": bool(role), "sensitive": finding.is_sensitive}
        comments = [*evidence(finding, rows), *([f"{role}, so it is required."] if role else [])]
        fields.append(Entry(keys | {mark: True for mark, is_set in marks.items() if is_set}, comments))
        if finding is key:
            checks.append(_guess("unique_key", {"columns": [name]}, "No value repeats."))
        if finding is main_time:
            checks += _time_checks(name, finding)
        checks += _value_checks(name, finding)
    if full := [name for name, one in named.items() if one.filled == rows and one is not key and one is not main_time]:
        checks.insert(0, _guess("complete", {"columns": full}, "These are never missing."))
    return Draft(fields, checks=checks, key=next((name for name, one in named.items() if one is key), None))


def _guess(check: str, arguments: Mapping[str, Any], why: str) -> Entry:
    return Entry({check: arguments, "severity": "warn"}, [why])


def _time_checks(name: str, finding: Finding) -> Iterator[Entry]:
    assert finding.trial
    least, most = (
        one if isinstance(one, datetime) else datetime.combine(one, time())
        for one in (finding.trial.least, finding.trial.most)
    )
    age = datetime.now(UTC).replace(tzinfo=None) - most
    if age > timedelta(0):
        yield _guess("before_cutoff", {"column_name": name}, "No time is in the future.")
    if least.year > 1 and not finding.is_sensitive:
        arguments = {"column_name": name, "min": f"{least.year - 1:04}-01-01"}
        yield _guess("in_range", arguments, f"No time is before {least.year}.")
    if abs(age) < timedelta(days=_FRESH_DAYS - 1):
        yield _guess("fresh", {"column_name": name, "within": f"{_FRESH_DAYS} days"}, "The latest row is recent.")


def _value_checks(name: str, finding: Finding) -> Iterator[Entry]:
    trial, overview = finding.trial, finding.overview
    if trial and trial.reading.is_number and trial.least >= 0 and not finding.hints.is_key:
        yield _guess("in_range", {"column_name": name, "min": 0}, "No value is negative.")
    is_few = 1 < overview.distinct <= min(_MOST_CATEGORIES, overview.present / _ROWS_PER_CATEGORY)
    may_be_listed = not (trial or finding.undecided or finding.is_sensitive)
    if is_few and may_be_listed and all(map(_PLAIN_WORDS.fullmatch, overview.texts)):
        yield _guess("in_set", {"column_name": name, "values": sorted(overview.texts)}, "It has only these values.")


def summed_fields(contract: Mapping[str, Any]) -> list[str]:
    """Those whose totals are worth reconciling, amounts first."""
    from_name = {one["name"]: one for one in contract["fields"] if not one.get("sensitive")}
    exact = [name for name, one in from_name.items() if str(one.get("type")).startswith(("decimal", "bigint"))]
    worthy = [name for name in exact if Hints.of(name).is_measure or from_name[name]["type"] != "bigint"]
    return sorted(worthy, key=lambda name: not Hints.of(name).is_amount)[:_MOST_SUMS]


def batch_limits(batches: Sequence[tuple[int, int]]) -> Entry:
    """Limits that batches of these rows and faults meet with room to spare."""
    worst, fewest = max(faults / rows for rows, faults in batches), min(rows for rows, _ in batches)
    limits: dict[str, Any] = {}
    share = max(0.1, math.ceil(20 * min(2 * worst + 0.05, (1 + worst) / 2)) / 20)
    if share < 1:
        limits["max_rejected"] = share
    # A tenth, rounded down to its first digit.
    limits["min_rows"] = int(str(fewest // 10)[0].ljust(len(str(fewest // 10)), "0")) or 1
    why = f"The worst batch has a fault in {worst:.1%} of its rows, and the smallest has {fewest:,} rows."
    return Entry({"batches": limits}, [why, "A batch that breaks a limit is held, and the others flow on."])
