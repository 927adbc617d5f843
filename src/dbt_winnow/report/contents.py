"""Gathers all that a report says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from dbt_winnow.dbt_internals import NodeType
from dbt_winnow.feed.batches import Batch
from dbt_winnow.nodes import Nodes, name_of
from dbt_winnow.pipelines import pipelines
from dbt_winnow.prove.results import Proof
from dbt_winnow.report.builds import FailedBuild, failed_builds
from dbt_winnow.report.checks import STATUSES, ReportedCheck, last_check_result, reported_checks
from dbt_winnow.report.evidence import Evidence, Witness, has_evidence
from dbt_winnow.report.flows import Flow, flow_of
from dbt_winnow.report.headline import headline
from dbt_winnow.report.hiding import screened_flow, screened_results
from dbt_winnow.report.runs import read_results
from dbt_winnow.terminal import ShowProgress

EVIDENCE_BYTES = 2_000_000
NO_OWNER = "(no owner)"


@dataclass(frozen=True)
class Report:
    project: str
    target: str
    made_at: datetime
    checks: Sequence[ReportedCheck]
    failed_builds: Sequence[FailedBuild]
    # Whether tables were built after the last run of any check.
    is_built_since: bool
    flows: Sequence[Flow]
    families: Sequence[str]
    # For each model, its number of checks in each family.
    coverage: Mapping[str, Counter[str]]
    proof: Proof | None
    has_samples: bool

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(check.status for check in self.checks)
        return {status: counted[status] for status in STATUSES if counted[status]}

    @property
    def last_run(self) -> datetime | None:
        return max((check.last.run_at for check in self.checks if check.last), default=None)

    @property
    def troubles(self) -> dict[str, list[ReportedCheck]]:
        """By owner. The one with the worst check comes first."""
        by_owner: dict[str, list[ReportedCheck]] = {}
        for check in self.checks:
            if check.needs_attention:
                by_owner.setdefault(check.owner or NO_OWNER, []).append(check)
        return by_owner

    @property
    def headline(self) -> str:
        return headline(self.checks, self.failed_builds, len(self.held), is_built_since=self.is_built_since)

    @property
    def held(self) -> list[tuple[Flow, Batch]]:
        return [(flow, batch) for flow in self.flows for batch in reversed(flow.held)]


def gather(nodes: Nodes, proof: Proof | None, *, has_samples: bool) -> Report:
    config, results = nodes.project.config, screened_results(nodes, read_results(nodes))
    checks = reported_checks(nodes, results)
    models = [model for model in nodes.of_type(NodeType.Model) if model.package_name == config.project_name]
    coverage: dict[str, Counter[str]] = {name_of(model): Counter() for model in models}
    for check in checks:
        if check.model:
            coverage.setdefault(check.model, Counter())[check.family] += 1
    checked = last_check_result(results)
    built = (result for result in results if result.kind != "check" and not result.unique_id.startswith("unit_test."))
    return Report(
        config.project_name,
        config.target_name,
        datetime.now(UTC),
        checks,
        failed_builds(nodes, results),
        checked is not None and any(result.run_at > checked.run_at for result in built),
        [
            screened_flow(nodes, one.classified, flow_of(nodes, one, results, has_samples=has_samples))
            for one in pipelines(nodes)
        ],
        list(dict.fromkeys([*nodes.package.families(), *(one.family for one in checks if one.family != "other")])),
        dict(sorted(coverage.items())),
        proof,
        has_samples,
    )


def gather_evidence(nodes: Nodes, report: Report, progress: ShowProgress) -> dict[int, Evidence]:
    """By each check's place in the report. The worst come first, so they get theirs before the space runs out."""
    wanted = {place: check for place, check in enumerate(report.checks) if report.has_samples and has_evidence(check)}
    witness, found, size = Witness(nodes), dict[int, Evidence](), 0
    for place, check in wanted.items():
        progress(check.label, len(found), len(wanted))
        has_room = size < EVIDENCE_BYTES
        found[place] = witness.evidence(check) if has_room else Evidence(note="Its rows are left out for space.")
        size += found[place].size
    progress("Done", 1, 1)
    return found
