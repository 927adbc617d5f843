"""Builds all that descends from a table twice, with and without its change, and compares the two."""

from collections.abc import Iterable, Sequence
from typing import Any

import networkx

from dbt_winnow.checks import Check
from dbt_winnow.engines import Column
from dbt_winnow.errors import SqlError, WouldWriteError
from dbt_winnow.nodes import name_of
from dbt_winnow.rehearse.findings import Broken, Findings, Remark
from dbt_winnow.rehearse.moved_project import MovedProject
from dbt_winnow.rehearse.obstacles import column_words, key_expressions, obstacle
from dbt_winnow.terminal import ShowProgress

_STATUS_WORDS = {"fail": "fails", "warn": "warns"}


class Downstream:
    """What fails without the change too is not blamed on it."""

    def __init__(self, before: MovedProject, after: MovedProject, root: str, findings: Findings) -> None:
        self._before, self._after, self._root, self._findings = before, after, root, findings
        nodes = [node for node in before.manifest.nodes.values() if node.resource_type in ("model", "snapshot")]
        self._graph = networkx.DiGraph([(parent, node.unique_id) for node in nodes for parent in node.depends_on.nodes])
        self._graph.add_node(root)
        descendants = self._graph.subgraph(networkx.descendants(self._graph, root))
        self.models: list[str] = list(networkx.lexicographical_topological_sort(descendants))
        # Of each table that was built both ways: its columns before and after.
        self.columns: dict[str, tuple[Sequence[Column], Sequence[Column]]] = {}
        self.affected = {root}
        self._unbuilt: set[str] = set()

    def name_of(self, unique_id: str) -> str:
        return name_of(self._before.node(unique_id))

    def run(self, progress: ShowProgress) -> None:
        self._before.move(self.models)
        self._after.move([self._root, *self.models])
        rehearsed = {self._root, *self.models}
        tests = [test for test in self._before.tests if rehearsed.intersection(test.depends_on.nodes)]
        steps = [*map(self._before.node, self.models), *sorted(tests, key=lambda test: test.name)]
        for done, node in enumerate(steps):
            progress(node.name, done, len(steps))
            if self._unbuilt.intersection(node.depends_on.nodes):
                self._unbuilt.add(node.unique_id)
            elif node.resource_type == "test":
                self._test(node)
            else:
                self._model(node, self._after.node(node.unique_id))

    def _model(self, old: Any, new: Any) -> None:
        if old.language != "sql":
            self._skip(old, "It is not SQL.")
            return
        try:
            before = self._before.build(old, as_view=True)
        except SqlError as error:
            self._repaired_or_skipped(old, new, error)
            return
        try:
            after = self._built(new)
        except WouldWriteError as error:
            self._skip(old, str(error))
            return
        except SqlError as error:
            if earlier := self._error_without_the_change(old):
                self._skip(old, f"It fails without the change too: {earlier}")
            else:
                self._break(old, self._after.in_real_names(error))
            return
        self.columns[old.unique_id] = before, after
        if problem := obstacle(new, before, after, builds_listed_columns=self._after.package.builds_listed_columns()):
            self._break(old, problem)
        elif words := column_words(new, before, after):
            self.affected.add(old.unique_id)
            self._findings.changed.append(Remark(self.name_of(old.unique_id), words))

    def _error_without_the_change(self, node: Any) -> SqlError | None:
        try:
            self._before.evaluate(node, self._before.sql_of(node))
            self._run_stored(self._before, node)
        except WouldWriteError:
            return None
        except SqlError as error:
            return error
        return None

    def _repaired_or_skipped(self, old: Any, new: Any, error: SqlError) -> None:
        """A model may have been written for the change already. It then serves both ways."""
        try:
            self._built(new, has_past=False)
        except SqlError:
            self._skip(old, f"It fails without the change too: {error}")
        else:
            built = self._after.scratch_for(new).relation(new.identifier)
            self._before.scratch_for(old).view(old.identifier, f"select * from {built}")
            self._findings.changed.append(Remark(self.name_of(old.unique_id), "builds only with the change"))

    def _built(self, node: Any, *, has_past: bool = True) -> list[Column]:
        is_view = node.config.materialized in ("view", "ephemeral")
        columns = self._after.build(node, as_view=is_view)
        if is_view:
            self._after.evaluate(node, self._after.sql_of(node))
        if has_past:
            self._run_stored(self._after, node)
        return columns

    def _run_stored(self, parsed: MovedProject, node: Any) -> None:
        """What dbt does only to a table that it adds to, whose old definition is that of the other project."""
        if node.config.materialized == "incremental":
            project = self._before.project
            existing = project.adapter.Relation.create_from(project.config, self._before.node(node.unique_id))
            parsed.evaluate(node, parsed.incremental_sql_of(node, existing))
        if keys := key_expressions(node):
            table = parsed.scratch_for(node).relation(node.identifier)
            parsed.project.engine.run(f"select {', '.join(keys)} from {table} limit 0")

    def _below(self, unique_ids: Iterable[str]) -> list[str]:
        """The models that descend from all of them, which is what dbt skips."""
        below = [networkx.descendants(self._graph, one) if one in self._graph else set() for one in unique_ids]
        return [model for model in self.models if all(model in descendants for descendants in below)]

    def _skip(self, node: Any, why: str) -> None:
        self._unbuilt.add(node.unique_id)
        below = ", ".join(map(self.name_of, self._below([node.unique_id])))
        words = self._before.in_real_names(why) + (f" So these were left out: {below}." if below else "")
        self._findings.not_rehearsed.append(Remark(self.name_of(node.unique_id), words))

    def _break(self, node: Any, message: str) -> None:
        self._unbuilt.add(node.unique_id)
        self.affected.add(node.unique_id)
        self._record_broken(self.name_of(node.unique_id), str(node.resource_type), message, [node.unique_id])

    def _record_broken(self, name: str, kind: str, message: str, parents: Sequence[str]) -> None:
        blocked = self._below(parents)
        self.affected.update(blocked)
        self._findings.broken.append(Broken(name, kind, message, list(map(self.name_of, blocked))))

    def _test(self, node: Any) -> None:
        for check in _checks(self._after, node):
            status, count, words = _outcome(self._after, check)
            if status == "withheld":
                self._findings.not_rehearsed.append(Remark(check.label, words))
            if status in ("pass", "withheld"):
                continue
            # A suite that does not compile is one check, and has no members.
            alike = [old for old in _checks(self._before, node) if check.member in (None, old.member) or old.error]
            earlier = [_outcome(self._before, old) for old in alike]
            if any(was == status and count <= old_count for was, old_count, _ in earlier):
                if status == "error":
                    self._findings.not_rehearsed.append(
                        Remark(check.label, f"It fails without the change too: {words}")
                    )
                continue
            label = self._label_of(node, check)
            self._findings.affects(self._owner_of(node, check), label)
            if status == "warn":
                self._findings.changed.append(Remark(label, words))
            else:
                self._record_broken(label, "test", words, node.depends_on.nodes)

    def _label_of(self, test: Any, check: Check) -> str:
        """The versions of a model share the name of a test."""
        has_namesake = sum(other.name == test.name for other in self._before.tests) > 1
        return f"{check.label} on {check.tables[0].name}" if has_namesake and check.tables else check.label

    def _owner_of(self, test: Any, check: Check) -> str | None:
        described = self._before.package.checks(self._before.as_dict(test))
        owners: dict[str | None, str | None] = {one.name: one.owner for one in described}
        return owners.get(check.member, described[0].owner)


def _checks(parsed: MovedProject, test: Any) -> list[Check]:
    with parsed.rendering(test):
        return parsed.of(test.unique_id)


def _outcome(parsed: MovedProject, check: Check) -> tuple[str, int, str]:
    """Its status as dbt gives it, its count, and both in words."""
    if check.error:
        return "error", 0, parsed.in_real_names(check.error)
    try:
        status, count = check.run(parsed.project.engine)
    except WouldWriteError as error:
        return "withheld", 0, str(error)
    except SqlError as error:
        return "error", 0, parsed.in_real_names(error)
    status = "warn" if status == "fail" and check.is_warning else status
    return status, count, f"{_STATUS_WORDS.get(status)} with a count of {count}"
