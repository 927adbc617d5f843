"""What was written against the release 571de74, and what was stored with it, works with the current code."""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from harness import troubled
from harness.checks import STORED
from harness.loads import LANDING, landed
from harness.project import PACKAGE, Project

RELEASE = "571de74"
WINNOW = [sys.executable, "-c", "from dbt_winnow.cli import main; main()"]
FILES = {"monday.csv": "id,note\n1,a\n2,b\nx,c\n", "tuesday.csv": "id,note\n2,again\n3\n4,d\n"}
STAMPS = "select comment from duckdb_columns() where comment like '%[winnow %'"
ROUTED = ["classified", "rejected", "clean"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    packed = subprocess.run(["git", "archive", RELEASE], cwd=PACKAGE, capture_output=True, check=False)
    assert packed.returncode == 0, f"This test needs the history. Run `git fetch --unshallow`. {packed.stderr}"
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(folder)
    return folder


def install(project, package):
    link = project.folder / "dbt_packages" / "winnow"
    link.unlink()
    link.symlink_to(package)


def stored(project):
    """Each table's rows, with their columns in order."""
    return {key: rows for key, rows in project.engine.contents().items() if key[0] in (LANDING, "main", STORED)}


def write_pipeline(project):
    members = [{"unique_key": {"columns": ["id"]}}, {"in_range": {"column_name": "id", "max": 3}, "severity": "warn"}]
    sums = {"source": "ref('raw')", "rejected": "ref('rejected')", "sums": ["id"]}
    gate = {"max_share": 0.7, "rejected": "ref('rejected')"}
    incremental = {"materialized": "incremental", "meta": {"owner": "sales"}}
    models = [
        {
            "name": "classified",
            "config": incremental | {"meta": {"owner": "sales", "data_contract": troubled.CONTRACT}},
            "data_tests": [{"winnow.reject_rate": {"name": "gate", "arguments": gate}}],
        },
        {"name": "rejected", "config": incremental},
        {
            "name": "clean",
            "config": incremental,
            "data_tests": [
                {"winnow.suite": {"name": "sound", "arguments": {"checks": [*members, {"reconciles": sums}]}}}
            ],
        },
    ]
    properties = {"sources": [{"name": LANDING, "tables": [{"name": "sales"}]}], "models": models}
    raw = f"{{{{ winnow.stage(source('{LANDING}', 'sales')) }}}}"
    project.write(troubled.ROUTING | FILES | {"models/raw.sql": raw, "models/pipeline.yml": properties})


def test_stored_tables_open_whole_and_go_on(tmp_path, release):
    project = Project.consumer(tmp_path, vars={"winnow_history": True})
    write_pipeline(project)
    install(project, release)
    released = {"PYTHONPATH": str(release / "src")}
    loading = project.start(*WINNOW, "load", *FILES, "--into", f"{LANDING}.sales", **released)
    assert "1 malformed" in loading.communicate()[0]
    project.finish(*WINNOW, "docs", **released)
    project.succeed("build")
    before, history = stored(project), ("main", "winnow_history")
    assert {name for _, name in before} == {"sales", "winnow_loads", "raw", *ROUTED, "sound", "winnow_history"}

    project.engine.execute(f"create schema probe; create view probe.stamps as {STAMPS}")
    assert len(project.engine.rows("stamps", "probe")) == 1

    install(project, PACKAGE)
    assert project.winnow("report", "--out", "report.md").exit_code == 0
    assert "1 of 4 checks needs attention" in (tmp_path / "report.md").read_text()
    assert project.winnow("docs", "--check").exit_code == 0
    assert project.winnow("load", *FILES, "--into", f"{LANDING}.sales").output.count("already loaded") == 2
    project.succeed("build")
    after = stored(project)
    assert after.pop(("main", "classified__winnow_fingerprints"))
    assert project.engine.rows("stamps", "probe") == []
    assert after | {history: None} == before | {history: None}
    assert set(before[history]) < set(after[history])
    assert len(after[history]) == 2 * len(before[history])

    project.write({"wednesday.csv": "id,note\n4,again\n5,e\n"})
    assert project.winnow("load", "wednesday.csv", "--into", f"{LANDING}.sales").exit_code == 0
    project.succeed("build")
    ids = [(row["input_id"], row["_batch_id"]) for row in landed(project, "sales")]
    assert ids == [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 2), (7, 3), (8, 3)]
    assert sorted(row["input_id"] for row in project.engine.rows("clean")) == [1, 2, 6, 8]
    assert all(set(before["main", name]) < set(stored(project)["main", name]) for name in ROUTED)


def surface(folder):
    command = [sys.executable, Path(troubled.__file__).with_name("surface.py"), folder]
    environment = {"PYTHONPATH": str(folder / "src"), "PYTHONSAFEPATH": "1", "DO_NOT_TRACK": "1"}
    return set(json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout))


def test_every_public_name_is_still_there(release):
    promised = surface(release)
    samples = {"macro classify", "var winnow_as_of", "winnow prove --strict", "python Prover.attempt 1 model"}
    assert promised >= {*samples, "test row_count 1 min=Const(value=None)"}
    assert promised - surface(PACKAGE) == set()
