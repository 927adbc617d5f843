"""What a check sees in the data now: failing rows, a drift's band, or a reconciliation's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dbt_winnow.dbt_internals import DbtBaseException, own_sql, rendered_arguments, with_ephemerals
from dbt_winnow.engines import Rows
from dbt_winnow.errors import SqlError, summary
from dbt_winnow.nodes import Nodes
from dbt_winnow.package import Described, Package
from dbt_winnow.report.checks import PASSED_EARLIER, ReportedCheck
from dbt_winnow.report.hiding import screen_for
from dbt_winnow.report.samples import Sample, plotted, shown

MOST_ROWS = 8
MOST_POINTS = 200
_TERMS = ("source", "filtered", "deduped", "destination", "difference")
# By whether it failed in its run, and whether it finds a problem now.
_CHANGES = {
    (True, False): "It finds nothing now, so the data has changed since the run.",
    (False, True): "It passed, but finds a problem now. The data has changed since, or its thresholds allow this.",
}


@dataclass(frozen=True)
class Evidence:
    title: str = ""
    sample: Sample | None = None
    charts: Sequence[dict[str, Any]] = field(default_factory=list)
    note: str | None = None

    @property
    def problem(self) -> str | None:
        """In the words of its first row."""
        sample = self.sample
        names = [name for name in ("_problem", "problem") if sample and name in sample.names]
        return sample.rows[0][list(sample.names).index(names[0])] if sample and sample.rows and names else None

    @property
    def size(self) -> int:
        return (self.sample.size if self.sample else 0) + len(str(self.charts))


def has_evidence(check: ReportedCheck) -> bool:
    # Groups have something to show when they pass, too.
    is_measure = check.descriptor.chart != "rows"
    return check.status in ("fail", "warn") or (check.status in ("pass", PASSED_EARLIER) and is_measure)


class Witness:
    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self._rendered_tests: dict[str, tuple[Package, Any, dict[str, Described]]] = {}

    def evidence(self, check: ReportedCheck) -> Evidence:
        try:
            own, whole = self._queries(check)
            rows, screen = self._nodes.project.engine.query(whole), screen_for(self._nodes, check, own)
        except (SqlError, DbtBaseException) as error:
            return Evidence(note=f"Its rows cannot be read now: {summary(error)}")
        fails_now = any(row.get("_problem", True) for row in rows.as_dicts())
        note = _CHANGES.get((check.status in ("fail", "warn"), fails_now))
        chart = check.descriptor.chart
        if chart in ("band", "shares"):
            judged, charts = _drift(rows)
            return Evidence(
                "Judged period", Sample.of(screen.over(judged)), [] if screen.reads_sensitive else charts, note
            )
        rows = screen.over(rows)
        if chart == "terms" and rows.values:
            tolerance = f"Tolerance on sums: {rows.as_dicts()[0]['_tolerance']}."
            return Evidence("Terms", _terms(rows), note=" ".join(filter(None, [tolerance, note])))
        title = "Groups, failing ones first" if chart != "rows" else "Sample of failing rows"
        return Evidence(title, Sample.of(rows) if rows.values else None, note=note)

    def _queries(self, check: ReportedCheck) -> tuple[str, str]:
        """Its own SQL, and the query to run."""
        # Nothing is stored. But only then does dbt's not_null select whole rows, and not the NULL alone.
        check.node.config.store_failures = True
        test = self._nodes.compiled(check.node)
        if check.request is None:
            return own_sql(test), f"select * from (\n{test.compiled_code}\n) as failing limit {MOST_ROWS}"
        package, model, rendered = self._rendered(test)
        last = check.results[-1]
        as_of = last.as_of or str(last.run_at)
        sql = package.evidence(model, rendered[check.name], as_of, MOST_ROWS)
        return sql, with_ephemerals(sql, test)

    def _rendered(self, test: Any) -> tuple[Package, Any, dict[str, Described]]:
        """The package in the test's context, the tested table, and its checks with their Jinja worked out."""
        if test.unique_id not in self._rendered_tests:
            context = self._nodes.context(test)
            package, given = Package(context), rendered_arguments(test, context)
            checks = {check.name: check for check in package.checks(self._nodes.as_dict(test), given)}
            self._rendered_tests[test.unique_id] = package, given["model"], checks
        return self._rendered_tests[test.unique_id]


def _terms(rows: Rows) -> Sample:
    """One line for each period and measure."""
    measures = [name.removeprefix("_source_") for name in rows.names if name.startswith("_source_")]
    lines = [
        [
            (shown(row["_period"]) or "(no time)").removesuffix(" 00:00:00"),
            measure.replace("sum_", "sum of ", 1),
            *(shown(row[f"_{term}_{measure}"]) for term in _TERMS),
            (shown(row["_problem"]) or "") if measure == measures[0] else "",
        ]
        for row in rows.as_dicts()
        for measure in measures
    ]
    return Sample(["period", "measure", *_TERMS, "problem"], lines)


def _drift(rows: Rows) -> tuple[Rows, list[dict[str, Any]]]:
    """Each row is a judged group, then one point of its series."""
    width = rows.names.index("_at")
    groups: dict[str, list[tuple[Any, ...]]] = {}
    for row in rows.values:
        groups.setdefault(repr(row[:width]), []).append(row)
    judged = Rows(rows.names[:width], [points[0][:width] for points in groups.values()])
    charts = [
        _chart(group, [point[width:] for point in points if point[width] is not None])
        for group, points in zip(judged.as_dicts(), groups.values(), strict=True)
    ]
    return judged, [chart for chart in charts if chart["at"]]


def _chart(group: dict[str, Any], points: list[tuple[Any, ...]]) -> dict[str, Any]:
    names = list(group)[1 : list(group).index("_period")]
    points = sorted(points, key=lambda point: point[0])[-MOST_POINTS:]
    chart = {
        "title": ", ".join(f"{name} = {shown(group[name]) or 'NULL'}" for name in names),
        "at": [shown(point[0]) for point in points],
        "values": [plotted(point[1]) for point in points],
        "observed": plotted(group["_observed"]),
        "fails": group["_problem"] is not None,
    }
    if "_max_psi" in group:
        baseline = [plotted(point[2]) for point in points]
        return chart | {"kind": "shares", "baseline": baseline, "high": plotted(group["_max_psi"])}
    bounds = [group.get(name) for name in ("_high", "_increase_bound", "_chance_bound")]
    high = max((bound for bound in bounds if bound is not None), default=None)
    return chart | {
        "kind": "band",
        "judged": shown(group["_period"]),
        "low": plotted(group.get("_low", 0)),
        "high": plotted(high),
    }
