"""A user's dbt project, opened in this process through their own profile and adapter."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt_winnow.dbt_internals import DbtBaseException, adapter_for, parse, read_config
from dbt_winnow.discretion import Discretion
from dbt_winnow.engines import Engine, Task, engine_for
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.sql.statements import writes_withheld


@dataclass(frozen=True)
class ProjectOptions:
    """dbt's options of the same names. One that is None takes dbt's default, or its environment variable."""

    project_dir: str | Path | None = None
    profiles_dir: str | Path | None = None
    target: str | None = None
    vars: str | Mapping[str, Any] | None = None

    def as_arguments(self) -> list[str]:
        variables = json.dumps(dict(self.vars), default=str) if isinstance(self.vars, Mapping) else self.vars
        given = {
            "project-dir": self.project_dir,
            "profiles-dir": self.profiles_dir,
            "target": self.target,
            "vars": variables,
        }
        return [f"--{name}={value}" for name, value in given.items() if value is not None]


@dataclass(frozen=True)
class Project:
    config: Any
    adapter: Any
    engine: Engine
    # The statements that the project's Jinja has tried to run. Only those that read are sent.
    withheld: list[str]
    discretion: Discretion

    @contextmanager
    def withholding(self, into: list[str]) -> Iterator[None]:
        """Adds to a list what is withheld meanwhile."""
        start = len(self.withheld)
        try:
            yield
        finally:
            into.extend(self.withheld[start:])

    @property
    def folder(self) -> Path:
        return Path(self.config.project_root)

    def relation_of(self, node: Any) -> str:
        return str(self.adapter.Relation.create_from(self.config, node))

    def parse(self) -> Any:
        """The project's manifest."""
        with dbt_errors("parse the project"):
            return parse(self.config)


@contextmanager
def dbt_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except DbtBaseException as error:
        raise WinnowError(f"dbt could not {doing}: {summary(error)}") from error


@contextmanager
def open_project(options: ProjectOptions, task: Task | None = None) -> Iterator[Project]:
    """Connect as `dbt test` would, but run no hook. An engine that cannot do the task refuses before that."""
    with read_project(options) as project:
        if task:
            project.engine.require(task)
        with project.engine.connected():
            yield project


@contextmanager
def read_project(options: ProjectOptions) -> Iterator[Project]:
    """Without connecting. dbt keeps its state in globals, so read one project at a time."""
    with ExitStack() as stack:
        with dbt_errors("read the project and its profile"):
            config = read_config(options.as_arguments())
            adapter = stack.enter_context(adapter_for(config))
        engine, discretion = engine_for(adapter), Discretion()
        stack.enter_context(discretion.over(engine))
        yield Project(config, adapter, engine, stack.enter_context(writes_withheld(engine)), discretion)
