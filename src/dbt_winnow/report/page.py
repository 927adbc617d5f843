"""The report as one HTML file that needs no network."""

import base64
import hashlib
from collections.abc import Mapping
from datetime import datetime
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbt_winnow.report.checks import ReportedCheck, proof_key
from dbt_winnow.report.contents import NO_OWNER, Report
from dbt_winnow.report.evidence import Evidence
from dbt_winnow.report.headings import heading
from dbt_winnow.report.runs import MOST_RUNS

STRIP_RUNS = 30
# Of a list that can grow without bound, such as the batches.
MOST_LISTED = 2000


def as_html(report: Report, evidence: Mapping[int, Evidence]) -> str:
    assets = files("dbt_winnow.report") / "assets"
    scripts = {name: (assets / f"{name}.js").read_text("utf-8") for name in ("filters", "address", "charts")}
    scripts["plotly"] = (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    environment = Environment(
        loader=PackageLoader("dbt_winnow.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters.update(number="{:,}".format, moment=_moment, strip=_strip, heading=heading, percent=_percent)
    environment.globals.update(most_listed=MOST_LISTED)
    places = {id(check): place for place, check in enumerate(report.checks)}
    proofs = report.proof.checks if report.proof else ()
    proven = {proof_key(one): one for one in proofs}
    anchors = {check.proof_key: check.anchor for check in report.checks}
    return environment.get_template("report.html").render(
        report=report,
        evidence=evidence,
        place_of=lambda check: places[id(check)],
        proof_of=lambda check: proven.get(check.proof_key),
        anchor_of=lambda proof: anchors.get(proof_key(proof)),
        problem_of=lambda check: report.has_samples and _problem(check, evidence.get(places[id(check)])),
        no_owner=NO_OWNER,
        data=_chart_data(report, evidence),
        scripts=scripts,
        # Only these scripts may run, and nothing may be fetched.
        script_hashes=[base64.b64encode(hashlib.sha256(one.encode()).digest()).decode() for one in scripts.values()],
    )


def _moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"


def _percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "under 0.1%" if share < 0.001 else "over 99.9%" if share > 0.999 else f"{share:.1%}"


def _problem(check: ReportedCheck, found: Evidence | None) -> str | None:
    if not check.last or not check.needs_attention:
        return None
    return check.last.problem or (found.problem if found else None)


def _strip(check: ReportedCheck) -> str:
    """Its latest results as the stops of a CSS gradient, so that a thousand checks add few elements."""
    statuses = [result.status for result in check.results[-STRIP_RUNS:]]
    stops, end = [], 0
    for status, alike in groupby(["none"] * (STRIP_RUNS - len(statuses)) + statuses):
        end += len(list(alike))
        stops.append(f"var(--{status}) 0 {end * 4}px")
    return ",".join(stops)


def _chart_data(report: Report, evidence: Mapping[int, Evidence]) -> dict[str, Any]:
    runs: dict[datetime, int] = {}
    histories = [
        [[runs.setdefault(one.run_at, len(runs)), one.status[0], one.row_count] for one in check.results[-MOST_RUNS:]]
        for check in report.checks
    ]
    flows = [
        {
            "accepted": flow.accepted,
            "filtered": flow.filtered,
            "duplicates": flow.duplicates,
            "reasons": [[reason.name, reason.rows] for reason in flow.reasons],
            "runs": [[f"{time:%Y-%m-%d %H:%M:%S}", list(counts.items())] for time, counts in flow.runs.items()],
        }
        for flow in report.flows
    ]
    return {
        "runs": [f"{time:%Y-%m-%d %H:%M:%S}" for time in runs],
        "histories": histories,
        "flows": flows,
        "drift": {place: [chart.data for chart in found.charts] for place, found in evidence.items() if found.charts},
    }
