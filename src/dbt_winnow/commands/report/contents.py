"""Gathers all that a report says."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from dbt_winnow.commands.report.errors import Errors
from dbt_winnow.commands.report.evidence import Evidence, Witness, has_evidence
from dbt_winnow.commands.report.flows import Flow, Held, flow_of
from dbt_winnow.commands.report.headline import headline
from dbt_winnow.commands.report.hiding import masked_check, masked_result
from dbt_winnow.commands.report.proofs import Standings, standings_of
from dbt_winnow.commands.report.selection import Selection
from dbt_winnow.core.command_lines import command
from dbt_winnow.core.dbt_internals import NodeType
from dbt_winnow.core.lists import grouped
from dbt_winnow.core.nodes import Nodes, name_of
from dbt_winnow.core.pipelines import pipelines
from dbt_winnow.core.refusals import RefusedFile, refused_files
from dbt_winnow.core.results.builds import Build, latest_builds
from dbt_winnow.core.results.checks import STATUSES, ReportedCheck, families, last_check_result, reported_checks
from dbt_winnow.core.results.proofs import Proof
from dbt_winnow.core.results.runs import read_results
from dbt_winnow.core.terminal import ShowProgress

EVIDENCE_BYTES = 2_000_000
NO_OWNER = "(no owner)"
_NO_ROOM = "Its rows are left out for space. To see them, run: {}"


@dataclass(frozen=True)
class Report:
    # Its file's name, without the ending.
    name: str
    project: str
    target: str
    made_at: datetime
    checks: Sequence[ReportedCheck]
    failed_builds: Sequence[Build]
    refused_files: Sequence[RefusedFile]
    # Whether tables were built after the last run of any check.
    is_built_since: bool
    flows: Sequence[Flow]
    families: Sequence[str]
    # For each model, its number of checks in each family.
    coverage: Mapping[str, Counter[str]]
    standings: Standings | None
    # How many rows a sample holds. With 0, the report has no value from any row.
    most_rows: int
    selection: Selection
    unselected_checks: int

    @property
    def proof(self) -> Proof | None:
        return self.standings.proof if self.standings else None

    @property
    def has_samples(self) -> bool:
        return self.most_rows > 0

    @property
    def owners(self) -> list[str]:
        owned: list[Any] = [*self.checks, *self.failed_builds, *self.refused_files, *self.flows]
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
        """Returns what is wrong, by owner. The one with the worst check comes first."""
        return grouped((one for one in self.checks if one.needs_attention), lambda check: check.owner or NO_OWNER)

    @property
    def headline(self) -> str:
        is_part = bool(self.selection.words)
        waiting = len(self.refused_files), len(self.held)
        unread = [f"{flow.model} cannot be read" for flow in self.flows if flow.accepted is None]
        doubts = [*(["tables were built since"] if self.is_built_since else []), *unread[:1]]
        return headline(self.checks, self.failed_builds, *waiting, doubts, is_part=is_part)

    @property
    def held(self) -> list[tuple[Flow, Held]]:
        return [(flow, one) for flow in self.flows for one in reversed(flow.held)]

    def command_for(self, selector: str, *options: str) -> str:
        """Returns the command that writes a report of one node, into a file of its own."""
        out = f"{self.name}-{re.sub(r'[^A-Za-z0-9_]', '_', selector)[:80]}.html"
        return command("winnow", "report", "--select", selector, *options, "--out", out)


def gather(nodes: Nodes, name: str, selection: Selection, proof: Proof | None, most_rows: int) -> Report:
    config, results = nodes.project.config, read_results(nodes)
    every_check = [masked_check(nodes, check) for check in reported_checks(nodes, results)]
    checks = [check for check in every_check if selection.has(check.node)]
    models = [model for model in nodes.of_type(NodeType.Model) if model.package_name == config.project_name]
    coverage: dict[str, Counter[str]] = {name_of(model): Counter() for model in models if selection.has(model)}
    # A model's checks count whether or not they are selected, or it would seem to lack them.
    covered = {*coverage, *(check.model for check in checks)}
    for check in every_check:
        if check.model and check.model in covered:
            coverage.setdefault(check.model, Counter())[check.family] += 1
    builds = sorted(latest_builds(nodes, results), key=lambda build: build.result.unique_id)
    failed = [one for one in builds if one.result.status == "error" and selection.depends_on(one.result.unique_id)]
    routed = [one for one in pipelines(nodes) if any(map(selection.has, [one.classified, *one.clean, *one.rejected]))]
    checked = last_check_result(results)
    built = (result for result in results if result.kind != "check" and not result.unique_id.startswith("unit_test."))
    errors = Errors(nodes)
    checks = list(map(errors.in_check, checks)) if most_rows else checks
    failed = [replace(one, result=masked_result(nodes, one.result)) for one in failed]
    return Report(
        name,
        config.project_name,
        config.target_name,
        datetime.now(UTC),
        checks,
        # A model's checks may well pass, on the table that it left from an earlier run.
        [replace(one, result=errors.told(one.result)) for one in failed] if most_rows else failed,
        [one for one in refused_files(nodes) if not one.has_landed and selection.depends_on(one.source.unique_id)],
        checked is not None and any(result.run_at > checked.run_at for result in built),
        [flow_of(nodes, one, results, most_rows) for one in routed],
        list(dict.fromkeys([*families(nodes), *(one.family for one in every_check if one.family != "other")])),
        dict(sorted(coverage.items())),
        standings_of(nodes, selection.of_proof(nodes, proof, checks), checks) if proof else None,
        most_rows,
        selection,
        len(every_check) - len(checks),
    )


def gather_evidence(nodes: Nodes, report: Report, progress: ShowProgress) -> dict[int, Evidence]:
    """Returns the evidence by each check's place in the report.

    The worst come first, so they get theirs before the space runs out.
    """
    wanted = {place: check for place, check in enumerate(report.checks) if report.has_samples and has_evidence(check)}
    witness, found, size = Witness(nodes, report.most_rows), dict[int, Evidence](), 0
    for place, check in wanted.items():
        progress(check.label, len(found), len(wanted))
        no_room = Evidence(note=_NO_ROOM.format(report.command_for(check.node.name)))
        found[place] = witness.evidence(check) if size < EVIDENCE_BYTES else no_room
        size += found[place].size
    return found
