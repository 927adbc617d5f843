"""Gathers all that a report says."""

import shlex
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
from dbt_winnow.report.selection import Selection
from dbt_winnow.terminal import ShowProgress

EVIDENCE_BYTES = 2_000_000
NO_OWNER = "(no owner)"
_NO_ROOM = "Its rows are left out for space. To see them, run: winnow report --select {}"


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
    # How many rows a sample holds. With 0, the report has no value from any row.
    most_rows: int
    selection: Selection
    unselected_checks: int
    # It ends each command that the report suggests, which would otherwise act on the default target.
    target_option: str

    @property
    def has_samples(self) -> bool:
        return self.most_rows > 0

    @property
    def owners(self) -> list[str]:
        owned: list[ReportedCheck | FailedBuild | Flow] = [*self.checks, *self.failed_builds, *self.flows]
        return sorted({one.owner or NO_OWNER for one in owned}, key=str.casefold)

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
        return headline(
            self.checks,
            self.failed_builds,
            len(self.held),
            is_built_since=self.is_built_since,
            is_part=bool(self.selection.words),
        )

    @property
    def held(self) -> list[tuple[Flow, Batch]]:
        return [(flow, batch) for flow in self.flows for batch in reversed(flow.held)]


def gather(nodes: Nodes, selection: Selection, proof: Proof | None, most_rows: int, target: str | None) -> Report:
    config, results = nodes.project.config, screened_results(nodes, read_results(nodes))
    every_check = reported_checks(nodes, results)
    checks = [check for check in every_check if selection.has(check.node)]
    models = [model for model in nodes.of_type(NodeType.Model) if model.package_name == config.project_name]
    coverage: dict[str, Counter[str]] = {name_of(model): Counter() for model in models if selection.has(model)}
    # A model's checks count whether or not they are selected, or it would seem to lack them.
    covered = {*coverage, *(check.model for check in checks)}
    for check in every_check:
        if check.model and check.model in covered:
            coverage.setdefault(check.model, Counter())[check.family] += 1
    checked = last_check_result(results)
    built = (result for result in results if result.kind != "check" and not result.unique_id.startswith("unit_test."))
    return Report(
        config.project_name,
        config.target_name,
        datetime.now(UTC),
        checks,
        failed_builds(nodes, results, selection),
        checked is not None and any(result.run_at > checked.run_at for result in built),
        [
            screened_flow(nodes, one.classified, flow_of(nodes, one, results, most_rows))
            for one in pipelines(nodes)
            if any(map(selection.has, [one.classified, *one.clean, *one.rejected]))
        ],
        list(dict.fromkeys([*nodes.package.families(), *(one.family for one in every_check if one.family != "other")])),
        dict(sorted(coverage.items())),
        proof and selection.of_proof(nodes, proof, checks),
        most_rows,
        selection,
        len(every_check) - len(checks),
        f" --target {shlex.quote(target)}" if target else "",
    )


def gather_evidence(nodes: Nodes, report: Report, progress: ShowProgress) -> dict[int, Evidence]:
    """By each check's place in the report. The worst come first, so they get theirs before the space runs out."""
    wanted = {place: check for place, check in enumerate(report.checks) if report.has_samples and has_evidence(check)}
    witness, found, size = Witness(nodes, report.most_rows), dict[int, Evidence](), 0
    for place, check in wanted.items():
        progress(check.label, len(found), len(wanted))
        no_room = Evidence(note=_NO_ROOM.format(check.selector + report.target_option))
        found[place] = witness.evidence(check) if size < EVIDENCE_BYTES else no_room
        size += found[place].size
    progress("Done", 1, 1)
    return found
