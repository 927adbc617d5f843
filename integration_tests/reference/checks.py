"""Drift, reconciles and rows_match. Each function gives what fails, over rows that are dicts."""

import math
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from statistics import mean, stdev


def grouped(rows, column):
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def is_within(value, reference, tolerance):
    bound = max(
        Fraction(str(tolerance.get("absolute", 0))), Fraction(str(tolerance.get("relative", 0))) * abs(reference)
    )
    return abs(value - reference) <= bound


def is_outside(observed, baseline, k):
    return len(baseline) < 2 or abs(observed - mean(baseline)) > k * stdev(baseline)


def mean_drifts(now, before, arguments):
    now, *before = ([Fraction(row["n"]) for row in rows if row["n"] is not None] for rows in [now, *before.values()])
    before = [values for values in before if values]
    if not now or len(before) < arguments["min_baseline"]:
        return True
    samples = [n for values in before for n in values] if arguments["spread"] == "rows" else list(map(mean, before))
    return is_outside(mean(now), samples, arguments["k"])


def null_rate_drifts(now, before, arguments):
    if not now:
        return True
    rate, usual = (mean(Fraction(row["n"] is None) for row in rows) for rows in (now, all_rows(before)))
    is_increase = rate > usual * (1 + Fraction(str(arguments["max_increase"])))
    return is_increase and (rate - usual) ** 2 > arguments["k"] ** 2 * usual * (1 - usual) / len(now)


def volume_drifts(now, before, arguments):
    was_empty = before.get(arguments["judged"] - timedelta(7)) == []
    counts = [Fraction(len(rows)) for rows in before.values()]
    return (not now and not was_empty) or is_outside(len(now), counts, arguments["k"])


def distribution_drifts(now, before, arguments):
    if not now:
        return True
    counts = [Counter(row["kind"] for row in rows) for rows in (now, all_rows(before))]
    index = 0
    for kind in counts[0] | counts[1]:
        share, usual = (count[kind] / count.total() for count in counts)
        share, usual = share or min(1e-4, usual / 100), usual or min(1e-4, share / 100)
        index += (share - usual) * math.log(share / usual)
    return index > arguments["max_psi"]


def all_rows(days):
    return [row for rows in days.values() for row in rows]


DRIFTS = {
    "mean_drift": mean_drifts,
    "null_rate_drift": null_rate_drifts,
    "volume_drift": volume_drifts,
    "distribution_drift": distribution_drifts,
}


def drifting_shops(test, rows, judged, arguments):
    step = timedelta(7 if arguments.get("seasonality") else 1)
    baseline = [judged - step * back for back in range(1, arguments["baseline"] + 1)]
    failing = []
    for shop, own in grouped(rows, "shop").items():
        days = grouped(own, "day")
        now, before = days.get(judged, []), {day: days.get(day, []) for day in baseline if day >= min(days)}
        days_with_rows = sum(map(bool, before.values()))
        is_short = days_with_rows < arguments["min_baseline"]
        if (now or days_with_rows) and (is_short or DRIFTS[test](now, before, {**arguments, "judged": judged})):
            failing.append(shop)
    return failing


def has_only_unread_text(source, destination):
    """Of one day's rows, where the source has text in place of each None."""
    return bool(destination and source) and all(row["n"] is None for row in source)


def unreconciled_days(source, dropped, destination, is_closed, tolerance):
    failing = []
    for day in {row["day"] for row in source + dropped + destination}:
        terms = [
            [Fraction(row["n"] or 0) for row in rows if row["day"] == day] for rows in (source, dropped, destination)
        ]
        counts, sums = [len(term) for term in terms], [sum(term) for term in terms]
        balances = counts[0] - counts[1] == counts[2] and is_within(sums[2], sums[0] - sums[1], tolerance)
        is_blind = has_only_unread_text(*([row for row in rows if row["day"] == day] for rows in (source, destination)))
        if (day is None or is_closed(day)) and (is_blind or not balances):
            failing.append(day)
    return failing


def rows_agree(row, reference, tolerance):
    if None in (row["n"], reference["n"]):
        return (row["n"], row["kind"]) == (reference["n"], reference["kind"])
    return row["kind"] == reference["kind"] and is_within(row["n"], reference["n"], tolerance)


def unmatched_ids(rows, references, tolerance):
    here, there = grouped(rows, "id"), grouped(references, "id")
    return [
        key
        for key in {*here, *there}
        if (len(here[key]), len(there[key])) != (1, 1) or not rows_agree(here[key][0], there[key][0], tolerance)
    ]
