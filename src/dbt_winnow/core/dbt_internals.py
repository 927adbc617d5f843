"""All that winnow uses of dbt's Python code. None of it is public, so a new release of dbt is met here."""

import os
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from dbt.adapters.factory import adapter_management, get_adapter, register_adapter
from dbt.cli.flags import Flags, args_to_context
from dbt.cli.main import cli
from dbt.cli.options import MultiOption
from dbt.clients.jinja import GENERIC_TEST_KWARGS_NAME, add_rendered_test_kwargs, get_rendered
from dbt.compilation import Compiler, inject_ctes_into_sql
from dbt.config.runtime import RuntimeConfig, load_profile, load_project
from dbt.context.providers import generate_runtime_macro_context, generate_runtime_model_context
from dbt.contracts.files import ParseFileType
from dbt.contracts.state import PreviousState
from dbt.events.logging import setup_event_logger
from dbt.flags import set_flags
from dbt.graph import ResourceTypeSelector, parse_difference
from dbt.mp_context import get_mp_context
from dbt.node_types import NodeType
from dbt.parser.macros import MacroParser
from dbt.parser.manifest import ManifestLoader
from dbt.parser.read_files import load_source_file
from dbt.parser.search import FileBlock, filesystem_search
from dbt.parser.unit_tests import UnitTestManifestLoader
from dbt.tracking import do_not_track
from dbt_common.context import set_invocation_context
from dbt_common.exceptions import DbtBaseException

from dbt_winnow.core.errors import WinnowError

__all__ = ["Compiler", "DbtBaseException", "MultiOption", "NodeType"]


def read_config(arguments: Sequence[str]) -> Any:
    """Reads the project as `dbt test` would with these arguments, but without logs."""
    set_invocation_context(os.environ)
    do_not_track()
    flags: Any = Flags(args_to_context(["test", "--log-level=none", "--log-level-file=none", *arguments]))
    # Macros find this in `invocation_args_dict`.
    object.__setattr__(flags, "winnow_command", True)
    set_flags(flags)
    setup_event_logger(flags)
    if not Path(flags.PROJECT_DIR, "dbt_project.yml").exists():
        raise WinnowError(f"There is no dbt_project.yml in {flags.PROJECT_DIR}. Name the project with --project-dir.")
    profile = load_profile(flags.PROJECT_DIR, flags.VARS, flags.PROFILE, flags.TARGET)
    project = load_project(flags.PROJECT_DIR, flags.VERSION_CHECK, profile, flags.VARS)
    return RuntimeConfig.from_parts(project, profile, flags)


def from_environment(flag: str) -> str | None:
    """Returns what dbt would take for an option that is not given. The variables' names differ between its releases."""
    context = click.Context(cli)
    option = next(option for option in cli.commands["test"].params if flag in option.opts)
    value: str | None = option.resolve_envvar_value(context)
    return value


@contextmanager
def adapter_for(config: Any) -> Iterator[Any]:
    with adapter_management():
        register_adapter(config, get_mp_context())
        adapter = get_adapter(config)
        adapter.set_macro_context_generator(generate_runtime_macro_context)
        yield adapter


def parse(config: Any) -> Any:
    """Returns the manifest, with the macros that only the command needs. dbt itself is spared the parsing of those."""
    manifest = ManifestLoader.get_full_manifest(config)
    if package := config.load_dependencies().get("winnow"):
        parser = MacroParser(package, manifest)
        for path in filesystem_search(package, ["macros/command"], ".sql"):
            parser.parse_file(FileBlock(load_source_file(path, ParseFileType.Macro, "winnow", {})))
    return manifest


def context_of(node: Any, config: Any, manifest: Any) -> Any:
    return generate_runtime_model_context(node, config, manifest)


def render(text: str, context: Any, node: Any) -> str:
    return str(get_rendered(text, context, node))


def record_calls(context: Any, names: Iterable[str]) -> list[tuple[str, dict[str, Any]]]:
    """Replaces those of winnow's macros in a context. Each call then adds its name and arguments to the result."""
    calls: list[tuple[str, dict[str, Any]]] = []

    def record(name: str, macro: Any, *given: Any, **named: Any) -> str:
        calls.append((name, dict(zip(macro.get_macro().arguments, given, strict=False), **named)))
        return ""

    # In dbt 1.12 all contexts share the package's mapping, so it is covered and not changed.
    macros = context["winnow"]
    context["winnow"] = ChainMap({name: partial(record, name, macros[name]) for name in names}, macros)
    return calls


def rendered_arguments(test: Any, context: Any) -> dict[str, Any]:
    add_rendered_test_kwargs(context, test)
    return dict(context[GENERIC_TEST_KWARGS_NAME])


def with_ephemerals(sql: str, node: Any) -> str:
    """Returns other SQL than the compiled node's own, with the CTEs of its ephemeral parents."""
    return str(inject_ctes_into_sql(sql, node.extra_ctes))


def own_sql(node: Any) -> str:
    """Its compiled SQL, without those CTEs."""
    return str(node._pre_injected_sql or node.compiled_code)


def compiled_unit_test(unique_id: str, config: Any, manifest: Any) -> tuple[Any, Any]:
    """Returns the node whose SQL is the model's over the test's given rows, and its context."""
    own = UnitTestManifestLoader(manifest, config, {unique_id}).load()
    node = Compiler(config).compile_node(own.nodes[unique_id], own, {}, write=False)
    return node, context_of(node, config, own)


def default_target(config: Any) -> str:
    """Returns the target that dbt takes when none is named."""
    return str(load_profile(config.project_root, config.cli_vars, config.profile_name).target_name)


def previous_state(folder: Path, config: Any) -> Any:
    return PreviousState(folder, Path(config.target_path), Path(config.project_root))


def selected_ids(
    graph: Any, manifest: Any, previous: Any, kind: NodeType, select: Sequence[str], exclude: Sequence[str]
) -> list[str]:
    selector = ResourceTypeSelector(graph, manifest, previous, [kind])
    return sorted(selector.get_selected(parse_difference(list(select) or None, list(exclude) or None)))
