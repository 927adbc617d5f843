"""The models, seeds, snapshots and unit tests that failed when they were last tried."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from dbt_winnow.nodes import Nodes, name_of
from dbt_winnow.report.runs import Result
from dbt_winnow.report.selection import Selection


@dataclass(frozen=True)
class FailedBuild:
    name: str
    # Such as "model" or "unit test".
    kind: str
    owner: str | None
    run_at: datetime
    problem: str | None


def failed_builds(nodes: Nodes, results: Sequence[Result], selection: Selection) -> list[FailedBuild]:
    """Its checks may well pass, on the table that it left from an earlier run."""
    latest = {result.unique_id: result for result in results if result.kind == "build"}
    failed = []
    for unique_id, result in sorted(latest.items()):
        unit_test = nodes.manifest.unit_tests.get(unique_id)
        node = nodes.node(unit_test.depends_on.nodes[0] if unit_test else unique_id)
        if node and result.status == "error" and selection.depends_on(unique_id):
            name = f"{unit_test.name} on {name_of(node)}" if unit_test else name_of(node)
            kind = "unit test" if unit_test else str(node.resource_type)
            failed.append(FailedBuild(name, kind, nodes.owner_of(node), result.run_at, result.problem))
    return failed
