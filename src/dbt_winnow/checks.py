"""A project's checks, as dbt compiles them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from dbt_winnow.dbt_internals import (
    DbtBaseException,
    NodeType,
    own_sql,
    previous_state,
    rendered_arguments,
    selected_ids,
    with_ephemerals,
)
from dbt_winnow.engines import Engine
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.nodes import Nodes, Table
from dbt_winnow.package import Descriptor, Package
from dbt_winnow.project import Project, dbt_errors
from dbt_winnow.sensitive import HIDDEN
from dbt_winnow.state import State

Status = Literal["pass", "warn", "fail"]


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
    descriptor: Descriptor = field(default_factory=Descriptor)
    # Whether it has a descriptor of its own, and the package plans its query.
    is_planned: bool = False
    # A query of dbt's three results: failures, should_warn and should_error.
    sql: str = ""
    # The SQL that its author wrote, as far as that is known.
    logic: str = ""
    # For a comparison: a query that counts the failures in which its two sides differ.
    differences: str | None = None
    where: str | None = None
    only_warns: bool = False
    # Whether it leaves dbt green when it finds a problem. For a member, that is its own severity.
    is_warning: bool = False
    threshold: str = "!= 0"
    arguments: Mapping[str, Any] = field(default_factory=dict)
    times: Mapping[str, Any] = field(default_factory=dict)
    error: str | None = None
    # What its Jinja tried to run, and was kept from.
    withheld: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.name if self.member is None else f"{self.name}.{self.member}"

    @property
    def key(self) -> tuple[str, str | None]:
        return self.id, self.member

    @property
    def compared(self) -> list[Table]:
        """The tables that its own SQL reads. A suite's member need not read all of the suite's."""
        return [table for table in self.tables if table.is_read_by(self.logic)]

    def run(self, engine: Engine, sql: str | None = None) -> tuple[Status, int]:
        """Its status and count, perhaps by SQL that reads copies. A check that only warns fails by warning."""
        count, should_warn, should_error = engine.run(sql or self.sql)[0]
        return (
            "fail" if (should_warn if self.only_warns else should_error) else "warn" if should_warn else "pass"
        ), count


def compares_with_state(selection: Sequence[str]) -> bool:
    return any(re.search(r"(?<![^\s,+@])(state|result|source_status):", part) for part in selection)


class Checks(Nodes):
    """Parses the project once, and compiles each test when it is first needed."""

    def __init__(self, project: Project, state: State | None = None) -> None:
        super().__init__(project, state)
        self._state = state
        with dbt_errors("link the project"):
            self._graph = self.compiler.compile(self.manifest, write=False)
        self._compiled: dict[str, list[Check]] = {}

    def selected(self, select: Sequence[str], exclude: Sequence[str]) -> list[str]:
        """The ids of the tests that `dbt test` would run."""
        return self._select(select, exclude, NodeType.Test)

    def selected_models(self, select: Sequence[str], exclude: Sequence[str]) -> list[Table]:
        """Those that are in the database."""
        models = map(self.node, self._select(select, exclude, NodeType.Model))
        return [self.table(model) for model in models if not model.is_ephemeral]

    def _select(self, select: Sequence[str], exclude: Sequence[str], kind: NodeType) -> list[str]:
        previous = self._previous if compares_with_state([*select, *exclude]) else None
        with dbt_errors("select the checks"):
            return selected_ids(self._graph, self.manifest, previous, kind, select, exclude)

    @cached_property
    def _previous(self) -> Any:
        if not self._state:
            raise WinnowError("The selection compares with an earlier run. Give the folder of its manifest as --state.")
        file = self._state.file
        if file.name != "manifest.json" or not file.exists():
            raise self._state.unreadable("dbt needs a folder that holds a file of that name.")
        try:
            return previous_state(file.parent, self.project.config)
        except Exception as error:
            # dbt lets through whatever its reader raises.
            raise self._state.unreadable(summary(error)) from error

    def names(self) -> set[str]:
        return {test.name for test in self.tests}

    def of(self, test_id: str) -> list[Check]:
        if test_id not in self._compiled:
            node = self.node(test_id)
            metadata = getattr(node, "test_metadata", None)
            test = ".".join(filter(None, [metadata.namespace, metadata.name])) if metadata else "singular"
            check = Check(test_id, node.name, test)
            withheld: list[str] = []
            try:
                with self.project.withholding(withheld):
                    check = replace(check, tables=self.tables_of(node))
                    checks = self._compile(node, check)
            except DbtBaseException as error:
                checks = [replace(check, error=summary(error))]
            if self.sensitive.touches(test_id):
                withheld = [HIDDEN] * len(withheld)
            self._compiled[test_id] = [replace(one, withheld=tuple(withheld)) for one in checks]
        return self._compiled[test_id]

    def _compile(self, node: Any, check: Check) -> list[Check]:
        context = self.context(self.compiled(node))
        config, only_warns = node.config, node.config.severity.lower() == "warn"
        limited = context["get_limit_subquery_sql"](node.compiled_code, config.limit)
        check = replace(
            check,
            sql=context["get_test_sql"](limited, config.fail_calc, config.warn_if, config.error_if, None),
            logic=own_sql(node),
            where=config.where,
            only_warns=only_warns,
            is_warning=only_warns,
            threshold=config.warn_if if only_warns else config.error_if,
        )
        if check.test == "singular":
            return [replace(check, where=None)]
        arguments = rendered_arguments(node, context)
        checks = []
        for plan in Package(context).proof_plans(arguments) if "winnow" in context else []:
            described = plan.described
            test = described.test if "." in described.test else f"winnow.{described.test}"
            single = replace(check, test=test, descriptor=described.descriptor, is_planned=True)
            single = replace(single, arguments=plan.arguments, times=plan.times)
            if plan.differences:
                single = replace(single, differences=with_ephemerals(plan.differences, node))
            if plan.sql:
                counted = context["get_test_sql"](with_ephemerals(plan.sql, node), "count(*)", "!= 0", "!= 0", None)
                single = replace(single, member=described.name, sql=counted, logic=plan.sql, threshold="!= 0")
                single = replace(single, is_warning=described.severity == "warn")
            checks.append(single)
        return checks or [replace(check, arguments=arguments)]
