"""`winnow load` against stand-ins that give each of Stream Load's documented replies."""

import pytest

from dbt_winnow.engines import doris
from harness.engines import doris_stand_in
from harness.loads import LANDING, cells, load
from harness.project import Project

pytestmark = pytest.mark.only_on("doris_stand_in")
PASSWORD = "s3/cr@t-é"
ROWS = [{"a": f"ü{number}", "b": 'x"\\\n'} for number in range(6)]
FILE = {"f.csv": "a,b\n" + "".join(f'{row["a"]},"x""\\\n"\n' for row in ROWS)}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(doris, "PIECE_BYTES", 160)
    monkeypatch.setattr(doris.Doris, "patience_seconds", 3)
    return Project.consumer(tmp_path, doris_stand_in.Engine(tmp_path, PASSWORD))


def run_with(project, script, *options):
    project.engine.stand_in.back_end.script = list(script)
    run = load(project, "t", FILE, *options)
    assert "cr@t" not in run.output
    assert not (project.folder / "logs" / "dbt.log").exists()
    return run


@pytest.mark.parametrize(
    ("script", "tries"),
    [
        ([], [1, 1, 1]),
        (["success", "publish timeout"], [1, 1, 1]),
        (["dropped before"], [2, 1, 1]),
        (["success", "dropped after"], [1, 2, 1]),
        (["dropped after", "running", "running"], [4, 1, 1]),
    ],
)
def test_each_piece_lands_once(project, script, tries):
    run = run_with(project, script)
    assert run.exit_code == 0, run.output
    assert cells(project, "t") == ROWS
    labels, sizes = zip(*project.engine.stand_in.back_end.requests, strict=True)
    assert [labels.count(label) for label in dict.fromkeys(labels)] == tries
    assert max(sizes) <= 160


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (["success", "failure"], "Doris refused the rows: no room at root:***@be"),
        (["other shape"], "No backend load available"),
        (["web page"], "HTTP 502"),
        (["success", "filtered"], "Doris took 1 of 2 rows"),
        (["truncated"], "less text than was sent"),
        (["dropped, label expired"], "other rows"),
        (["dropped before"] * 3, "gave no reply (ConnectionError)"),
        (["running"] * 10_000, "still running"),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_file_with_a_bad_piece_lands_nothing_and_can_be_repeated(project, script, words):
    run = run_with(project, script)
    assert (run.exit_code, words in run.output) == (2, True), run.output
    assert project.engine.table_names() == [(LANDING, "winnow_loads")]
    assert run_with(project, []).exit_code == 0
    assert cells(project, "t") == ROWS


def test_a_repeat_loads_nothing_after_every_label_has_expired(project):
    run_with(project, [])
    project.engine.stand_in.back_end.finished.clear()
    project.engine.stand_in.catalog.labels.clear()
    assert "already loaded as batch 1" in run_with(project, []).output
    assert cells(project, "t") == ROWS


def test_a_refused_login_is_named(project):
    project.engine.stand_in.back_end.password = "another"
    assert "Check the profile's user and password" in run_with(project, []).output


def test_the_replica_count_comes_from_the_project(project):
    project.edit("dbt_project.yml", "+replication_num: 1", "+replication_num: 3")
    assert "replication num should be less" in run_with(project, []).output
