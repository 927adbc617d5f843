"""A user's dbt project, opened in this process through their own profile and adapter."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt.adapters.factory import adapter_management, get_adapter, register_adapter
from dbt.cli.flags import Flags, args_to_context
from dbt.config.runtime import RuntimeConfig, load_profile, load_project
from dbt.context.providers import generate_runtime_macro_context
from dbt.events.logging import setup_event_logger
from dbt.flags import set_flags
from dbt.mp_context import get_mp_context
from dbt.parser.manifest import ManifestLoader
from dbt.tracking import do_not_track
from dbt_common.context import set_invocation_context
from dbt_common.exceptions import DbtBaseException

from dbt_winnow.engines import TransactionalEngine, Warehouse, engine_for
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.statements import writes_withheld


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
    engine: TransactionalEngine | Warehouse
    # The statements that the project's Jinja has tried to run. Only those that read are sent.
    withheld: list[str]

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

    def parse(self) -> Any:
        """The project's manifest."""
        with dbt_errors("parse the project"):
            return ManifestLoader.get_full_manifest(self.config)


@contextmanager
def dbt_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except DbtBaseException as error:
        raise WinnowError(f"dbt could not {doing}: {summary(error)}") from error


@contextmanager
def open_project(options: ProjectOptions) -> Iterator[Project]:
    """Connect as `dbt test` would, but run no hook."""
    with read_project(options) as project, project.engine.connected():
        yield project


@contextmanager
def read_project(options: ProjectOptions) -> Iterator[Project]:
    """Without connecting. dbt keeps its state in globals, so read one project at a time."""
    with ExitStack() as stack:
        with dbt_errors("read the project and its profile"):
            config = _read_config(options)
            stack.enter_context(adapter_management())
            register_adapter(config, get_mp_context())
        adapter = get_adapter(config)
        adapter.set_macro_context_generator(generate_runtime_macro_context)
        engine = engine_for(adapter)
        yield Project(config, adapter, engine, stack.enter_context(writes_withheld(engine)))


def _read_config(options: ProjectOptions) -> Any:
    set_invocation_context(os.environ)
    do_not_track()
    flags: Any = Flags(args_to_context(["test", "--log-level=none", "--log-level-file=none", *options.as_arguments()]))
    set_flags(flags)
    setup_event_logger(flags)
    if not Path(flags.PROJECT_DIR, "dbt_project.yml").exists():
        raise WinnowError(f"There is no dbt_project.yml in {flags.PROJECT_DIR}. Name the project with --project-dir.")
    profile = load_profile(flags.PROJECT_DIR, flags.VARS, flags.PROFILE, flags.TARGET)
    project = load_project(flags.PROJECT_DIR, flags.VERSION_CHECK, profile, flags.VARS)
    return RuntimeConfig.from_parts(project, profile, flags)
