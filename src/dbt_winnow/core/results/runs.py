"""What past runs recorded: the history table, and the files that the package keeps under target/."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec

from dbt_winnow.core.command_lines import command
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.core.nodes import Nodes
from dbt_winnow.core.results.dbts_own import last_run
from dbt_winnow.core.state import manifest_nodes

MOST_RUNS = 100
# The package records a failed hook under this id where dbt does not say which it was.
START_HOOKS = "on-run-start"
# dbt gives an ephemeral model no result. It says this in the skips of its children.
EPHEMERAL_FAILED = "in referenced ephemeral model"


@dataclass(frozen=True)
class Result:
    """One row of the history. A file under target/ has no model or suite, and a name only for a suite's member."""

    run_id: str
    run_at: datetime
    as_of: str | None
    kind: str
    unique_id: str
    model: str | None
    suite: str | None
    name: str | None
    status: str
    row_count: int | None
    problem: str | None


@dataclass(frozen=True)
class _Build:
    unique_id: str
    status: str
    problem: str | None


@dataclass(frozen=True)
class _KeptRun:
    run_id: str
    run_at: str
    as_of: str | None
    target: str
    outcomes: list[tuple[str, str | None, str, int | None, str | None]]
    builds: tuple[_Build, ...] = ()
    format: Literal[1] = 1


def read_results(nodes: Nodes) -> list[Result]:
    """Returns the results, oldest first."""
    if not nodes.has_package:
        return list(_of_dbt(nodes))
    history = _history(nodes)
    # The history has the checks of a run that it recorded, but not every build.
    recorded = {(result.run_id, result.unique_id) for result in history if result.kind == "check"}
    kept = dict.fromkeys(result for file in _kept_files(nodes) for result in _results_in(nodes, file))
    others = [result for result in kept if (result.run_id, result.unique_id) not in recorded]
    results = sorted(history + others, key=lambda result: result.run_at)
    own_ids = _own_ids(nodes, {result.unique_id for result in results if result.kind == "check"})
    return [replace(one, unique_id=own_ids[one.unique_id]) if one.unique_id in own_ids else one for one in results]


def history_schema(nodes: Nodes) -> str:
    if nodes.has_package:
        return str(nodes.package.history().schema)
    config = nodes.project.config
    return str({**config.vars.to_dict(), **config.cli_vars}.get("winnow_history_schema") or config.credentials.schema)


def _of_dbt(nodes: Nodes) -> Iterator[Result]:
    if not (run := last_run(nodes)):
        return
    result = partial(Result, run.metadata.invocation_id, run.run_at, None)
    for one in run.results:
        kind = one.unique_id.partition(".")[0]
        if EPHEMERAL_FAILED in (one.message or "") or (kind == "operation" and one.status == "error"):
            yield result("build", one.unique_id, None, None, None, "error", None, one.error)
        if kind == "test":
            count = one.failures or 0 if one.status in ("pass", "warn", "fail") else None
            problem = one.error if one.status == "error" else None
            yield result("check", one.unique_id, None, None, None, one.status, count, problem)
        elif kind in ("model", "seed", "snapshot", "unit_test") and one.status != "skipped":
            status, problem = ("pass", None) if one.status in ("success", "pass", "no-op") else ("error", one.error)
            yield result("build", one.unique_id, None, None, None, status, None, problem)


def _own_ids(nodes: Nodes, recorded: set[str]) -> dict[str, str]:
    """Fusion gives some tests another id than dbt-core does. Its manifest shows which are the same."""
    unknown = recorded - nodes.manifest.nodes.keys()
    file = nodes.project.folder / nodes.project.config.target_path / "manifest.json"
    if not unknown or not file.exists():
        return {}
    try:
        theirs = manifest_nodes(file)
    except msgspec.DecodeError:
        return {}
    own = {test.unique_id.rpartition(".")[0]: test for test in nodes.tests if hasattr(test, "test_metadata")}
    return {
        unique_id: test.unique_id
        for unique_id in unknown & theirs.keys()
        if (test := own.get(unique_id.rpartition(".")[0]))
        and (theirs[unique_id].get("test_metadata") or {}).get("kwargs")
        == msgspec.to_builtins(test.test_metadata.kwargs)
    }


def _history(nodes: Nodes) -> list[Result]:
    """Returns the latest results of each check, and the older ones that say when its present trouble began."""
    engine, relation = nodes.project.engine, nodes.package.history()
    if not engine.has_table(relation.schema, relation.identifier):
        return []
    if obstacle := nodes.package.history_obstacle():
        raise WinnowError(f"The history cannot be read, because {obstacle}.")
    each = "partition by kind, model, suite, name"
    last = {verdict: f"last_{verdict}" for verdict in ("pass", "warn", "fail")}
    times = (f"max(case when status = '{one}' then run_at end) over ({each}) as {name}" for one, name in last.items())
    stands = (f"(status = '{one}' or {name} is null or run_at > {name})" for one, name in last.items())
    rows = engine.run(f"""
        with ranked as (
            select *, row_number() over ({each} order by run_at desc) as newness, {", ".join(times)}
            from {relation}
            where project = {engine.literal(nodes.project.config.project_name)}
        ),
        dated as (
            select *,
                min(case when status in ('fail', 'warn', 'error') and {" and ".join(stands)}
                    then run_at end) over ({each}, status) as troubled_at
            from ranked
        )
        select {", ".join(Result.__dataclass_fields__)}
        from dated
        where newness <= {MOST_RUNS} or run_at in (troubled_at, {", ".join(last.values())})""")
    # Where a bigint is a decimal type, a driver may give it as one.
    results = (Result(*row) for row in rows)
    return [one if one.row_count is None else replace(one, row_count=int(one.row_count)) for one in results]


def _kept_files(nodes: Nodes) -> list[Path]:
    """Returns each hook's file of its last run, and each node's file of its latest outcome."""
    config: Any = nodes.project.config
    last = [Path(config.project_root, hook.get_target_write_path(config.target_path, "run")) for hook in nodes.hooks]
    latest = Path(config.project_root, config.target_path, "run", "winnow", "latest").glob("*.json")
    return [*filter(Path.exists, last), *sorted(latest)]


def _results_in(nodes: Nodes, file: Path) -> list[Result]:
    try:
        run = msgspec.json.decode(file.read_bytes(), type=_KeptRun)
    except msgspec.DecodeError as error:
        hint = f"Remove it, and run `{command('dbt', 'build')}` again."
        raise WinnowError(f"{file} is not the record of a run: {error}. {hint}") from error
    if run.target != nodes.project.config.target_name:
        return []
    result = partial(Result, run.run_id, datetime.fromisoformat(run.run_at), run.as_of)
    checks = [result("check", one[0], None, None, *one[1:]) for one in run.outcomes]
    builds = [result("build", one.unique_id, None, None, None, one.status, None, one.problem) for one in run.builds]
    return checks + builds
