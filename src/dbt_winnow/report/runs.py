"""What past runs recorded: the history table, and the files that the package keeps of the last runs."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec

from dbt_winnow.errors import WinnowError
from dbt_winnow.nodes import Nodes

MOST_RUNS = 100


@dataclass(frozen=True)
class Result:
    """One row of the history. The last run's file has no model or suite, and a name only for a suite's member."""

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
class _LastRun:
    run_id: str
    run_at: str
    as_of: str | None
    target: str
    outcomes: list[tuple[str, str | None, str, int | None, str | None]]
    builds: tuple[_Build, ...] = ()
    format: Literal[1] = 1


@dataclass(frozen=True)
class _Node:
    test_metadata: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Manifest:
    nodes: dict[str, _Node]


def read_results(nodes: Nodes) -> list[Result]:
    """Oldest first."""
    history = _history(nodes)
    last = [result for hook in nodes.hooks for result in _last_run(nodes, hook)]
    # The history has every check of a run that it recorded, but not every build.
    recorded = {result.run_id for result in history if result.kind == "check"}
    last = [result for result in last if result.kind == "build" or result.run_id not in recorded]
    results = sorted(history + last, key=lambda result: result.run_at)
    own_ids = _own_ids(nodes, {result.unique_id for result in results if result.kind == "check"})
    return [replace(one, unique_id=own_ids[one.unique_id]) if one.unique_id in own_ids else one for one in results]


def _own_ids(nodes: Nodes, recorded: set[str]) -> dict[str, str]:
    """Fusion gives some tests another id than dbt-core does. Its manifest shows which are the same."""
    unknown = recorded - nodes.manifest.nodes.keys()
    file = nodes.project.folder / nodes.project.config.target_path / "manifest.json"
    if not unknown or not file.exists():
        return {}
    try:
        theirs = msgspec.json.decode(file.read_bytes(), type=_Manifest).nodes
    except msgspec.DecodeError:
        return {}
    own = {test.unique_id.rpartition(".")[0]: test for test in nodes.tests if hasattr(test, "test_metadata")}
    return {
        unique_id: test.unique_id
        for unique_id in unknown & theirs.keys()
        if (test := own.get(unique_id.rpartition(".")[0]))
        and (theirs[unique_id].test_metadata or {}).get("kwargs") == msgspec.to_builtins(test.test_metadata.kwargs)
    }


def _history(nodes: Nodes) -> list[Result]:
    """The latest results of each check, and the older ones that say when its present trouble began."""
    engine, relation = nodes.project.engine, nodes.package.history()
    if not engine.has_table(relation.schema, relation.identifier):
        return []
    if obstacle := nodes.package.history_obstacle():
        raise WinnowError(f"The history cannot be read, because {obstacle}.")
    each = "partition by kind, model, suite, name"
    rows = engine.run(f"""
        with ranked as (
            select *,
                row_number() over ({each} order by run_at desc) as newness,
                max(case when status = 'pass' then run_at end) over ({each}) as passed_at
            from {relation}
            where project = {engine.literal(nodes.project.config.project_name)}
        ),
        dated as (
            select *,
                min(case when status in ('fail', 'warn', 'error') and (passed_at is null or run_at > passed_at)
                    then run_at end) over ({each}) as troubled_at
            from ranked
        )
        select {", ".join(Result.__dataclass_fields__)}
        from dated
        where newness <= {MOST_RUNS} or run_at = passed_at or run_at = troubled_at""")
    return [Result(*row) for row in rows]


def _last_run(nodes: Nodes, hook: Any) -> list[Result]:
    config: Any = nodes.project.config
    file = Path(config.project_root, hook.get_target_write_path(config.target_path, "run"))
    if not file.exists():
        return []
    try:
        run = msgspec.json.decode(file.read_bytes(), type=_LastRun)
    except msgspec.DecodeError as error:
        raise WinnowError(f"{file} is not the record of a run: {error}. Run `dbt test` again.") from error
    started = datetime.fromisoformat(run.run_at)
    if run.target != config.target_name:
        return []
    return [
        *(
            Result(run.run_id, started, run.as_of, "check", unique_id, None, None, member, status, count, problem)
            for unique_id, member, status, count, problem in run.outcomes
        ),
        *(
            Result(
                run.run_id, started, run.as_of, "build", one.unique_id, None, None, None, one.status, None, one.problem
            )
            for one in run.builds
        ),
    ]
