"""The part of a project that a report is about."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dbt_winnow.checks import Checks
from dbt_winnow.dbt_internals import NodeType
from dbt_winnow.nodes import Nodes, name_of
from dbt_winnow.prove.results import Proof
from dbt_winnow.report.checks import ReportedCheck, proof_key

_KINDS = (NodeType.Test, NodeType.Unit, NodeType.Model, NodeType.Seed, NodeType.Snapshot)


@dataclass(frozen=True)
class Selection:
    # The options that chose it. With none, it is the whole project.
    words: str = ""
    # The selected nodes, and the tables that the selected tests read.
    ids: Collection[str] = ()
    # Those, all that they are built from, and the unit tests of any.
    upstream: Collection[str] = ()

    def has(self, node: Any) -> bool:
        return not self.words or node.unique_id in self.ids

    def depends_on(self, unique_id: str) -> bool:
        return not self.words or unique_id in self.upstream

    def of_proof(self, nodes: Nodes, proof: Proof, checks: Sequence[ReportedCheck]) -> Proof:
        if not self.words:
            return proof
        keys = {check.proof_key for check in checks}
        names = {name_of(node) for node in map(nodes.node, self.ids) if node}
        return replace(
            proof,
            checks=tuple(one for one in proof.checks if proof_key(one) in keys),
            blind_spots=tuple(one for one in proof.blind_spots if one.model in names),
            unjudged_blind_spots=tuple(one for one in proof.unjudged_blind_spots if one.model in names),
            accepted_blind_spots=tuple(one for one in proof.accepted_blind_spots if one.model in names),
            breakages=tuple(one for one in proof.breakages if one.model in names),
        )


def selection_of(nodes: Checks, select: Sequence[str], exclude: Sequence[str]) -> Selection:
    """What `dbt build` would run."""
    ids = {one for kind in _KINDS for one in nodes._select(select, exclude, kind)}
    ids |= {parent for test in nodes.tests if test.unique_id in ids for parent in test.depends_on.nodes}
    options = [*(["--select", *select] if select else []), *(["--exclude", *exclude] if exclude else [])]
    upstream, due = set[str](), ids
    while due:
        upstream |= due
        due = {parent for node in map(nodes.node, due) if node for parent in node.depends_on_nodes} - upstream
    # A unit test that fails keeps its model from being built.
    upstream |= {key for key, test in nodes.manifest.unit_tests.items() if test.depends_on.nodes[0] in upstream}
    return Selection(shlex.join(options), ids, upstream)
