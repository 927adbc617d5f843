"""A project's checks and tables, as dbt compiles them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dbt.clients.jinja import GENERIC_TEST_KWARGS_NAME, add_rendered_test_kwargs
from dbt.compilation import Compiler, inject_ctes_into_sql
from dbt.context.providers import generate_runtime_model_context
from dbt.graph import ResourceTypeSelector, parse_difference
from dbt.node_types import NodeType
from dbt_common.exceptions import DbtBaseException

from dbt_winnow.engines import Engine
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.project import Project, dbt_errors

Status = Literal["pass", "warn", "fail"]
PLAN_FORMAT = 1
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

    def redirected(self, sql: str, relation: str) -> str:
        """The SQL, reading `relation` in place of this table."""
        if self.cte:
            return sql.replace(self.cte, f"{self.cte.partition(' as (')[0]} as (select * from {relation})")
        return re.sub(rf"(?<![\w.]){re.escape(self.relation)}(?!\w)", lambda _: relation, sql)


@dataclass(frozen=True)
class Check:
    """One dbt test, or one member of a suite."""

    id: str
    name: str
    # Such as "winnow.in_range", "unique" or "singular".
    test: str
    # The tables that it reads, the tested one first.
    tables: tuple[Table, ...] = ()
    member: str | None = None
    # A query of dbt's three results: failures, should_warn and should_error.
    sql: str = ""
    # The SQL that its author wrote, as far as that is known.
    logic: str = ""
    where: str | None = None
    only_warns: bool = False
    threshold: str = "!= 0"
    arguments: Mapping[str, Any] = field(default_factory=dict)
    times: Mapping[str, Any] = field(default_factory=dict)
    error: str | None = None

    @property
    def label(self) -> str:
        return self.name if self.member is None else f"{self.name}.{self.member}"

    @property
    def key(self) -> tuple[str, str | None]:
        return self.id, self.member

    def run(self, engine: Engine, table: Table | None = None, copy: str = "") -> tuple[Status, int]:
        """Its status and count, perhaps on a copy of one table. A check that only warns fails by warning."""
        count, should_warn, should_error = engine.run(table.redirected(self.sql, copy) if table else self.sql)[0]
        return (
            "fail" if (should_warn if self.only_warns else should_error) else "warn" if should_warn else "pass"
        ), count


class Checks:
    """Parses the project once, and compiles each test when it is first needed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._manifest = project.parse()
        self._compiler = Compiler(project.config)
        with dbt_errors("link the project"):
            self._graph = self._compiler.compile(self._manifest, write=False)
        self._compiled: dict[str, list[Check]] = {}
        self._tests = [node for node in self._manifest.nodes.values() if node.resource_type == NodeType.Test]

    def selected(self, select: Sequence[str], exclude: Sequence[str]) -> list[str]:
        """The ids of the tests that `dbt test` would run."""
        return self._select(select, exclude, [NodeType.Test])

    def unread_models(self, select: Sequence[str], exclude: Sequence[str]) -> list[str]:
        """The names of the selected models that no test reads."""
        read = {parent for test in self._tests for parent in test.depends_on.nodes}
        models = [self._node(key) for key in self._select(select, exclude, [NodeType.Model]) if key not in read]
        return [model.name for model in models if not model.is_ephemeral]

    def _select(self, select: Sequence[str], exclude: Sequence[str], types: list[NodeType]) -> list[str]:
        selector = ResourceTypeSelector(self._graph, self._manifest, None, types)
        with dbt_errors("select the checks"):
            return sorted(selector.get_selected(parse_difference(list(select) or None, list(exclude) or None)))

    def names(self) -> set[str]:
        return {test.name for test in self._tests}

    def reading(self, table: Table) -> list[Check]:
        return [check for test in self._tests if table.id in test.depends_on.nodes for check in self.of(test.unique_id)]

    def named(self, name: str) -> Table:
        """A model, seed or snapshot by its name, or a source's table as `source.table`."""
        nodes = [*self._manifest.nodes.values(), *self._manifest.sources.values()]
        found = [
            node for node in nodes if node.resource_type in _TABLE_TYPES and name in (_name_of(node), node.unique_id)
        ]
        if len(found) != 1:
            mend = (
                f"Use one of: {', '.join(node.unique_id for node in found)}."
                if found
                else "Write a source as source.table."
            )
            raise WinnowError(f"'{name}' names {len(found)} models, seeds, snapshots or sources. {mend}")
        with dbt_errors(f"compile {name}"):
            return self._table(found[0])

    def of(self, test_id: str) -> list[Check]:
        if test_id not in self._compiled:
            node = self._node(test_id)
            metadata = getattr(node, "test_metadata", None)
            test = ".".join(filter(None, [metadata.namespace, metadata.name])) if metadata else "singular"
            check = Check(test_id, node.name, test)
            try:
                check = replace(check, tables=self._tables_of(node))
                self._compiled[test_id] = self._compile(node, check)
            except DbtBaseException as error:
                self._compiled[test_id] = [replace(check, error=summary(error))]
        return self._compiled[test_id]

    def _node(self, unique_id: str) -> Any:
        return self._manifest.nodes.get(unique_id) or self._manifest.sources.get(unique_id)

    def _tables_of(self, test: Any) -> tuple[Table, ...]:
        tested = test.test_metadata.kwargs.get("model", "") if hasattr(test, "test_metadata") else ""

        def is_tested(node: Any) -> bool:
            source = f"source('{getattr(node, 'source_name', '')}', '{node.name}')"
            return node.unique_id == getattr(test, "attached_node", None) or source in tested

        parents = sorted(filter(None, map(self._node, test.depends_on.nodes)), key=is_tested, reverse=True)
        return tuple(map(self._table, parents))

    def _table(self, node: Any) -> Table:
        grain = {**node.meta, **node.config.meta}.get("grain") or ()
        macros = set() if node.resource_type == NodeType.Source else set(node.depends_on.macros)
        table = Table(
            node.unique_id,
            _name_of(node),
            node.identifier,
            str(self._project.adapter.Relation.create_from(self._project.config, node)),
            grain=tuple(map(str, grain)) if isinstance(grain, list | tuple) else (str(grain),),
            holds_bad_rows=bool(macros & {f"macro.winnow.{name}" for name in ("stage", "classify", "rejected")}),
        )
        if not getattr(node, "is_ephemeral_model", False):
            return table
        if not node.extra_ctes_injected:
            self._compiler.compile_node(node, self._manifest, {}, write=False)
        cte = f"{self._compiler.add_ephemeral_prefix(node.identifier)} as (\n{_own_sql(node)}\n)"
        return replace(
            table, relation=f"(\n{node.compiled_code}\n) as {self._project.engine.quote(node.identifier)}", cte=cte
        )

    def _compile(self, node: Any, check: Check) -> list[Check]:
        self._compiler.compile_node(node, self._manifest, {}, write=False)
        context = generate_runtime_model_context(node, self._project.config, self._manifest)
        config, only_warns = node.config, node.config.severity.lower() == "warn"
        limited = context["get_limit_subquery_sql"](node.compiled_code, config.limit)
        check = replace(
            check,
            sql=context["get_test_sql"](limited, config.fail_calc, config.warn_if, config.error_if, None),
            logic=_own_sql(node),
            where=config.where,
            only_warns=only_warns,
            threshold=config.warn_if if only_warns else config.error_if,
        )
        if check.test == "singular":
            return [replace(check, where=None)]
        add_rendered_test_kwargs(context, node)
        if f"macro.winnow.test_{node.test_metadata.name}" not in node.depends_on.macros:
            return [replace(check, arguments=context[GENERIC_TEST_KWARGS_NAME])]

        plan = context["winnow"]["_proof_plan"](context[GENERIC_TEST_KWARGS_NAME])
        if plan["format"] != PLAN_FORMAT:
            raise WinnowError(
                "The winnow command and the installed dbt package differ in version. Upgrade both to one release."
            )
        checks = []
        for entry in plan["checks"]:
            single = replace(check, test=f"winnow.{entry['test']}", arguments=entry["arguments"], times=entry["times"])
            if entry["member"] is not None:
                sql = inject_ctes_into_sql(entry["sql"], node.extra_ctes)
                counted = context["get_test_sql"](sql, "count(*)", "!= 0", "!= 0", None)
                single = replace(single, member=entry["member"], sql=counted, logic=entry["sql"], threshold="!= 0")
            checks.append(single)
        return checks


def _name_of(node: Any) -> str:
    return str(f"{node.source_name}.{node.name}" if node.resource_type == NodeType.Source else node.name)


def _own_sql(node: Any) -> str:
    """Its compiled SQL, without the ephemeral models that dbt puts before it."""
    return str(node._pre_injected_sql or node.compiled_code)
