"""A drift check's judged groups, and a chart of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dbt_winnow.engines import Rows
from dbt_winnow.package import Described
from dbt_winnow.report.cells import plotted, shown, shown_row

MOST_POINTS = 200
_MEASURES = {
    "volume_drift": "Rows",
    "mean_drift": "Mean of {}",
    "null_rate_drift": "NULL rate of {}",
    "distribution_drift": "Mix of {}",
}
_Point = tuple[Any, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    # Sentences that say how to read it.
    caption: Sequence[str]
    # What charts.js draws.
    data: Mapping[str, Any]


def drift_of(check: Described, rows: Rows) -> tuple[Rows, list[Chart]]:
    """Each row is a judged group, then one point of its series."""
    width = rows.names.index("_at")
    series: dict[str, list[_Point]] = {}
    for row in rows.values:
        series.setdefault(repr(row[:width]), []).append(row)
    groups, charts = [], []
    # The join with the points keeps no order.
    for alike in sorted(series.values(), key=lambda alike: (alike[0][0] is None, repr(alike[0][1:width]))):
        group = dict(zip(rows.names[:width], alike[0], strict=False))
        points = sorted((row[width:] for row in alike if row[width] is not None), key=lambda point: point[0])
        if check.test == "volume_drift":
            group = _of_counts(group, points)
        groups.append(group)
        if points:
            charts.append((_shares if "_max_psi" in group else _band)(check, group, points))
    return Rows(list(groups[0]) if groups else [], [tuple(group.values()) for group in groups]), charts


def _of_counts(group: dict[str, Any], points: Sequence[_Point]) -> dict[str, Any]:
    """No count is below 0. A period with no rows is in the mean, though the check does not count it as evidence."""
    cells = list(group.items())
    cells.insert(list(group).index("_baseline_mean") + 1, ("_periods_in_mean", _baseline_size(group, points)))
    return dict(cells) | {"_low": group["_low"] and max(group["_low"], 0)}


def _baseline_size(group: Mapping[str, Any], points: Sequence[_Point]) -> int:
    return sum(value is not None and _period(at) != _period(group["_period"]) for at, value in points)


def _period(start: Any) -> str:
    return str(shown(start)).removesuffix("+00:00").removesuffix(" 00:00:00")


def _chart(check: Described, group: dict[str, Any], span: str, caption: list[str], data: dict[str, Any]) -> Chart:
    names = list(group)[1 : list(group).index("_period")]
    whose = ", ".join(f"{name} = {'NULL' if group[name] is None else shown(group[name])}" for name in names)
    measure = _MEASURES[check.test].format(check.request["arguments"].get("column_name"))
    verdict = f"fails: {group['_problem']}" if group["_problem"] else "passes"
    return Chart(
        f"{measure} {span}" + (f", for {whose}" if whose else ""),
        [f"{_period(group['_period'])} {verdict}.", *caption],
        data | {"fails": group["_problem"] is not None},
    )


def _band(check: Described, group: dict[str, Any], points: Sequence[_Point]) -> Chart:
    period, is_rate = check.request["arguments"]["period"], "_chance_bound" in group
    bounds = [group[name] for name in ("_high", "_increase_bound", "_chance_bound") if group.get(name) is not None]
    low, high, observed = map(plotted, (group.get("_low", 0), max(bounds, default=None), group["_observed"]))
    size, with_data = _baseline_size(group, points), group["_baseline_periods"]
    caption = [
        f"The baseline has {size:,} {period}{'' if size == 1 else 's'}"
        + (f", {with_data:,} of them with rows." if with_data != size else ".")
    ]
    band = None if low is None or high is None else [low, min(high, 1) if is_rate else high]
    if band and group["_problem"] and (observed is None or band[0] <= observed <= band[1]):
        band = None
        caption.append("No band is drawn, since it is not the band that fails it.")
    if len(points) > MOST_POINTS:
        caption.append(f"The chart shows the last {MOST_POINTS} of {len(points):,} periods.")
    data = {
        "kind": "band",
        "unit": "rate" if is_rate else "count" if check.test == "volume_drift" else "number",
        "at": [_period(at) for at, _ in points[-MOST_POINTS:]],
        "values": [plotted(value) for _, value in points[-MOST_POINTS:]],
        "judged": _period(group["_period"]),
        "observed": observed,
        "band": band,
    }
    return _chart(check, group, f"per {period}", caption, data)


def _shares(check: Described, group: dict[str, Any], points: Sequence[_Point]) -> Chart:
    index, most = shown_row([group["_observed"], group["_max_psi"]])
    caption = [f"The population stability index is {index or 'unknown'}, and may be up to {most}."]
    if group["_categories"] > len(points):
        caption.append(f"The chart shows the {len(points)} of {group['_categories']:,} categories that moved most.")
    at, values, baseline = zip(*points, strict=True)
    data = {
        "kind": "shares",
        "at": list(map(shown, at)),
        "values": list(map(plotted, values)),
        "baseline": list(map(plotted, baseline)),
    }
    return _chart(check, group, "against its baseline", caption, data)
