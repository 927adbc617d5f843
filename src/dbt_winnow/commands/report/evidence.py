"""What a check sees in the data now: failing rows, a drift's band, or a reconciliation's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from dbt_winnow.commands.report.cells import shown, shown_row
from dbt_winnow.commands.report.drift import Chart, drift_of
from dbt_winnow.commands.report.failing_files import FailingFiles
from dbt_winnow.commands.report.hiding import mask_for
from dbt_winnow.commands.report.samples import Sample, with_lines
from dbt_winnow.core.dbt_internals import DbtBaseException, own_sql, rendered_arguments, with_ephemerals
from dbt_winnow.core.engine import Rows
from dbt_winnow.core.errors import SqlError, summary
from dbt_winnow.core.nodes import Nodes
from dbt_winnow.core.package import Described, Package
from dbt_winnow.core.results.checks import PASSED_EARLIER, ReportedCheck

# In place of a number of rows.
_ALL = 0
_NOUNS = {"rows": "failing rows", "terms": "periods"}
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
    # The sample shows so many of so many things, such as groups.
    shown: int = 0
    total: int = 0
    noun: str = ""
    charts: Sequence[Chart] = field(default_factory=list)
    note: str | None = None
    # If the sample is cut, each file with its number of failing rows, the newest first.
    files: Sequence[tuple[str, int]] = ()

    @property
    def problem(self) -> str | None:
        """Returns the problem in the words of its first row."""
        sample = self.sample
        names = [name for name in ("_problem", "problem") if sample and name in sample.names]
        return sample.rows[0][list(sample.names).index(names[0])] if sample and sample.rows and names else None

    @property
    def size(self) -> int:
        return (self.sample.size if self.sample else 0) + len(str(self.charts)) + 2 * len(str(self.files))


def has_evidence(check: ReportedCheck) -> bool:
    # Groups have something to show when they pass, too.
    is_measure = check.descriptor.chart != "rows"
    return check.status in ("fail", "warn") or (check.status in ("pass", PASSED_EARLIER) and is_measure)


class Witness:
    def __init__(self, nodes: Nodes, most_rows: int) -> None:
        self._nodes, self._most_rows = nodes, most_rows
        self._rendered = cache(self._render)

    def evidence(self, check: ReportedCheck) -> Evidence:
        try:
            return self._evidence(check)
        except (SqlError, DbtBaseException) as error:
            return Evidence(note=f"Its rows cannot be read now: {summary(error)}")

    def _evidence(self, check: ReportedCheck) -> Evidence:
        own, whole = self._queries(check, self._most_rows)
        rows, mask = self._nodes.project.engine.query(whole), mask_for(self._nodes, check, own)
        fails_now = any(row.get("_problem", True) for row in rows.as_dicts())
        note = _CHANGES.get((check.status in ("fail", "warn"), fails_now))
        if not rows.values:
            return Evidence(note=note)
        chart = check.descriptor.chart
        charts: list[Chart] = []
        if chart in ("band", "shares"):
            rows, charts = drift_of(self._rendered(check.node.unique_id)[2][check.name], rows)
        total, files = len(rows.values), list[tuple[str, int]]()
        if total == self._most_rows:
            engine, every = self._nodes.project.engine, f"(\n{self._queries(check, _ALL)[1]}\n) as failing"
            total = engine.value(f"select count(*) from {every}")
            by_file = FailingFiles(engine, every, [name for name in rows.names if not mask.hides(name)])
            files = by_file.counts() if chart == "rows" and total > self._most_rows else []
            rows = engine.query(by_file.newest_query(self._most_rows)) if files[1:] else rows
        rows, extent = mask.over(rows), (len(rows.values), total, _NOUNS.get(chart, "groups"))
        if chart == "terms":
            tolerance = f"Tolerance on sums: {rows.as_dicts()[0]['_tolerance']}."
            return Evidence("Terms", _terms(rows), *extent, note=" ".join(filter(None, [tolerance, note])))
        title = {"rows": "Failing rows", "groups": "Groups, failing ones first"}.get(chart, "Judged period")
        sample = Sample.of(with_lines(self._nodes, check.node, [rows])[0])
        return Evidence(title, sample, *extent, [] if mask.reads_sensitive else charts, note, files)

    def _queries(self, check: ReportedCheck, most: int) -> tuple[str, str]:
        """Its own SQL, and the query to run."""
        # Nothing is stored. But only then does dbt's not_null select whole rows, and not the NULL alone.
        check.node.config.store_failures = True
        test = self._nodes.compiled(check.node)
        if check.request is None:
            query = f"select * from (\n{test.compiled_code}\n) as failing"
            return own_sql(test), query if most == _ALL else f"{query} limit {most}"
        package, model, checks = self._rendered(test.unique_id)
        last = check.results[-1]
        sql = package.evidence(model, checks[check.name], last.as_of or str(last.run_at), most)
        return sql, with_ephemerals(sql, test)

    def _render(self, test_id: str) -> tuple[Package, Any, dict[str, Described]]:
        """Returns the package in the test's context, the tested table, and its checks with their Jinja worked out."""
        test = self._nodes.compiled(self._nodes.node(test_id))
        context = self._nodes.context(test)
        package, given = Package(context), rendered_arguments(test, context)
        return package, given["model"], {one.name: one for one in package.checks(self._nodes.as_dict(test), given)}


def _terms(rows: Rows) -> Sample:
    """Returns one line for each period and measure."""
    measures = [name.removeprefix("_source_") for name in rows.names if name.startswith("_source_")]
    lines = [
        [
            (shown(row["_period"]) or "(no time)").removesuffix(" 00:00:00"),
            measure.replace("sum_", "sum of ", 1),
            *shown_row([row[f"_{term}_{measure}"] for term in _TERMS]),
            (shown(row["_problem"]) or "") if measure == measures[0] else "",
        ]
        for row in rows.as_dicts()
        for measure in measures
    ]
    return Sample(["_period", "Measure", *map(str.capitalize, _TERMS), "_problem"], lines)
