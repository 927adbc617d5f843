"""A parsed project's nodes, as dbt compiles them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dbt_winnow.contracts import Contract
from dbt_winnow.dbt_internals import Compiler, NodeType, context_of, own_sql
from dbt_winnow.errors import WinnowError
from dbt_winnow.package import GraphNode, Package
from dbt_winnow.project import Project, dbt_errors
from dbt_winnow.sensitive import Sensitive
from dbt_winnow.state import State, defer

_INSTALL = "Add it to packages.yml, and run `dbt deps`."
_TABLE_TYPES = [NodeType.Model, NodeType.Seed, NodeType.Snapshot, NodeType.Source]


@dataclass(frozen=True)
class Table:
    id: str
    name: str
    identifier: str
    # What can follow FROM.
    relation: str
    grain: tuple[str, ...] = ()
    # Bad values are what raw, classified and rejected models are for.
    holds_bad_rows: bool = False
    # For an ephemeral model, its definition as dbt injects it.
    cte: str | None = None

    def is_read_by(self, sql: str) -> bool:
        """Of SQL without the definitions of its ephemeral models."""
        return bool(_whole_name(self.cte.partition(" as (")[0] if self.cte else self.relation).search(sql))

    def redirected(self, sql: str, relation: str) -> str:
        """The SQL, reading `relation` in place of this table."""
        if self.cte:
            return sql.replace(self.cte, f"{self.cte.partition(' as (')[0]} as (select * from {relation})")
        return _whole_name(self.relation).sub(lambda _: relation, sql)


def _whole_name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.]){re.escape(name)}(?!\w)")


class Nodes:
    def __init__(self, project: Project, state: State | None = None) -> None:
        self.project = project
        self.manifest = project.parse()
        # The nodes that are read where the state has them.
        self.deferred = defer(project, self.manifest, state) if state and state.defers else set()
        self.compiler = Compiler(project.config)
        self.tests = self.of_type(NodeType.Test)
        self.sensitive = Sensitive({}, lambda _: ())
        if "winnow" in project.config.load_dependencies():
            self.find_sensitive()
        elif any(map(_has_marks, [*self.manifest.nodes.values(), *self.manifest.sources.values()])):
            raise WinnowError(f"Only the dbt package winnow can hide the columns marked as sensitive. {_INSTALL}")

    def find_sensitive(self, earlier: Sequence[GraphNode] = ()) -> None:
        """What the `earlier` states of some nodes marked counts too."""
        self.sensitive = self.package.sensitive(earlier)
        tables = [node for node in map(self.node, self.sensitive.keys) if node and node.resource_type in _TABLE_TYPES]
        # A source may stand for a file.
        files = [self.table(node).relation for node in tables if node.resource_type == NodeType.Source]
        self.project.discretion.guard([*(node.identifier for node in tables), *files])

    def of_type(self, kind: NodeType) -> list[Any]:
        return [node for node in self.manifest.nodes.values() if node.resource_type == kind]

    @cached_property
    def hooks(self) -> list[Any]:
        """The package's on-run-end hooks."""
        hooks = [node for node in self.of_type(NodeType.Operation) if node.package_name == "winnow"]
        if not hooks:
            raise WinnowError(f"The dbt package winnow is not installed. {_INSTALL}")
        return hooks

    @cached_property
    def package(self) -> Package:
        return Package(self.context(self.hooks[0]))

    def as_dict(self, node: Any) -> Any:
        part = {NodeType.Source: "sources", NodeType.Exposure: "exposures"}.get(node.resource_type, "nodes")
        return self.manifest.flat_graph[part][node.unique_id]

    @contextmanager
    def sharing(self, node: Any, shared: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Meanwhile, this is what the node's macros get from `_shared()`."""
        by_node = self.manifest.flat_graph.setdefault("winnow", {})
        by_node[node.unique_id] = shared
        try:
            yield shared
        finally:
            del by_node[node.unique_id]

    def owner_of(self, node: Any) -> str | None:
        return self.package.owner(self.as_dict(node))

    def contract_of(self, classified: Any) -> Contract:
        with dbt_errors(f"read the contract of {name_of(classified)}"):
            return self.package.contract(self.as_dict(classified))

    def context(self, node: Any) -> Any:
        return context_of(node, self.project.config, self.manifest)

    def compiled(self, node: Any) -> Any:
        return node if node.extra_ctes_injected else self.compiler.compile_node(node, self.manifest, {}, write=False)

    def find(self, name: str) -> Any:
        """A model, seed or snapshot by its name, or a source's table as `source.table`.

        A version of a model is `model.v2`, and the bare name is its latest, as in ref().
        """
        nodes = [*self.manifest.nodes.values(), *self.manifest.sources.values()]
        found = [node for node in nodes if node.resource_type in _TABLE_TYPES and name in _names_of(node)]
        if len(found) != 1:
            mend = (
                f"Use one of: {', '.join(node.unique_id for node in found)}."
                if found
                else "Write a source as source.table."
            )
            raise WinnowError(f"'{name}' names {len(found)} models, seeds, snapshots or sources. {mend}")
        return found[0]

    def named(self, name: str) -> Table:
        with dbt_errors(f"compile {name}"):
            return self.table(self.find(name))

    def node(self, unique_id: str) -> Any:
        return self.manifest.nodes.get(unique_id) or self.manifest.sources.get(unique_id)

    def tables_of(self, test: Any) -> tuple[Table, ...]:
        tested = test.test_metadata.kwargs.get("model", "") if hasattr(test, "test_metadata") else ""

        def is_tested(node: Any) -> bool:
            source = f"source('{getattr(node, 'source_name', '')}', '{node.name}')"
            return node.unique_id == getattr(test, "attached_node", None) or source in tested

        parents = sorted(filter(None, map(self.node, test.depends_on.nodes)), key=is_tested, reverse=True)
        return tuple(map(self.table, parents))

    def table(self, node: Any) -> Table:
        grain = {**node.meta, **node.config.meta}.get("grain") or ()
        table = Table(
            node.unique_id,
            name_of(node),
            node.identifier,
            self.project.relation_of(node),
            grain=tuple(map(str, grain)) if isinstance(grain, list | tuple) else (str(grain),),
            holds_bad_rows=any(calls(node, macro) for macro in ("stage", "classify", "rejected", "batches")),
        )
        if not getattr(node, "is_ephemeral_model", False):
            return table
        self.compiled(node)
        cte = f"{self.compiler.add_ephemeral_prefix(node.identifier)} as (\n{own_sql(node)}\n)"
        return replace(
            table, relation=f"(\n{node.compiled_code}\n) as {self.project.engine.quote(node.identifier)}", cte=cte
        )


def _has_marks(node: Any) -> bool:
    return any({**column.meta, **column.config.meta}.get("sensitive") for column in node.columns.values())


def calls(node: Any, macro: str) -> bool:
    return node.resource_type != NodeType.Source and f"macro.winnow.{macro}" in node.depends_on.macros


def name_of(node: Any) -> str:
    if node.resource_type == NodeType.Source:
        return f"{node.source_name}.{node.name}"
    return versioned(node.name, getattr(node, "version", None))


def versioned(name: str, version: object) -> str:
    return name if version is None else f"{name}.v{version}"


def _names_of(node: Any) -> list[str]:
    return [name_of(node), node.unique_id, *([node.name] if getattr(node, "is_latest_version", False) else [])]
