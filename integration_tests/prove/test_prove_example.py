"""`winnow prove` and its Python API on the example, and the safety of the real tables."""

import json
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from dbt.parser.manifest import ManifestLoader

from dbt_winnow import Copy, Delete, Insert, Sql, Update, WinnowError
from dbt_winnow.core.project import ProjectOptions, open_project
from dbt_winnow.core.scratch import scratch_schema
from harness.project import PACKAGE, WINNOW, Project

pytestmark = [pytest.mark.also_on("newest_dbt"), pytest.mark.long]

# Instant on the real table, and endless on a copy that has another number of rows.
SLOW_CHECK = """
    select 1 from (select unnest(range(1000000 * abs(count(*) - 10))) as i from {{ ref('orders_clean') }}) as steps
    join range(1000000) r(j) on hash(i, j) = 0"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.example(tmp_path_factory.mktemp("example"))
    shutil.copy(PACKAGE / "winnow_breakages.yml", project.folder)
    project.succeed("build")
    return project


@pytest.fixture(autouse=True)
def nothing_real_changes(built):
    before = built.engine.contents()
    yield
    assert built.engine.contents() == before


def test_every_check_of_the_example_is_proven(built):
    run = built.winnow("prove", "--json", "out/proof.json")
    assert run.exit_code == 0
    assert run.output.splitlines()[-1].startswith("36 proven, 1 guaranteed, 0 unproven, 0 failing, 0 skipped.")
    found = json.loads((built.folder / "out" / "proof.json").read_text())
    tests = {name for name, result in built.last_results().items() if result["unique_id"].startswith("test.")}
    assert {check["name"] for check in found["checks"] if check["test"] != "winnow.batches"} == tests
    assert [breakage["problems"] for breakage in found["breakages"]] == [[], [], []]
    assert [(spot["model"], spot["suggestion"].partition(":")[0]) for spot in found["blind_spots"]] == [
        ("payments", "winnow.in_range")
    ]


def test_a_breakage_fails_just_the_checks_that_it_should(built):
    totals = {"there_are_ten_orders", "the_total_is_1400"}
    with built.prover() as prover:
        copied = prover.attempt("orders_clean", Copy("order_id = 900001"))
        renumbered = prover.attempt("orders_clean", Update("order_id = 900002", {"order_id": 900001}))
        offset = prover.attempt(
            "orders_clean",
            Update("order_id = 900001", {"order_amount": Sql("order_amount + 10")}),
            Update("order_id = 900002", {"order_amount": "240.50"}),
        )
        in_turn = prover.attempt(
            "payments", Insert({"payment_id": 0}), Copy("payment_id = 0"), Delete("payment_id = 0")
        )
        in_suite = prover.attempt("payments", Update("payment_id = 1", {"paid_by": "it's'); drop table payments; --"}))
        with pytest.raises(WinnowError, match="no row of orders_clean matches"):
            prover.attempt("orders_clean", Delete("order_id = 1"))
    assert copied.failed >= {"each_order_is_there_once", *totals}
    assert renumbered.failed == {"each_order_is_there_once", "orders_match_the_expected_ones"}
    assert "orders_match_the_expected_ones" in offset.failed
    assert renumbered.passed & offset.passed >= totals
    assert in_turn.failed == set()
    assert in_suite.failed == {"payments_are_sound", "payments_are_sound.in_set paid_by"}


def test_the_project_is_parsed_once_and_a_seed_repeats_a_run(built, monkeypatch):
    parses, parse = [], ManifestLoader.get_full_manifest
    monkeypatch.setattr(ManifestLoader, "get_full_manifest", lambda config: parses.append(config) or parse(config))
    proofs = []
    for _ in range(2):
        with built.prover(seed=7) as prover:
            proofs.append(prover.prove("orders_clean", exclude="test_name:rows_match"))
    assert len(parses) == 2
    assert proofs[0] == proofs[1]
    assert {check.model for check in proofs[0].checks} == {"orders_clean", "orders_raw"}
    assert "winnow.rows_match" not in {check.test for check in proofs[0].checks}


@pytest.fixture
def half_way(built):
    """A proof that is running a check on a broken copy."""
    built.write({"slow/slow.sql": SLOW_CHECK})
    built.edit("dbt_project.yml", "test-paths: []", "test-paths: [slow]")
    process = built.start(WINNOW, "prove", "--select", "slow")
    log = built.engine.path.with_suffix(".duckdb.wal")
    while process.poll() is None and not (log.exists() and b"_changed_" in log.read_bytes()):
        time.sleep(0.05)
    yield process
    process.kill()
    process.wait()
    built.edit("dbt_project.yml", "test-paths: [slow]", "test-paths: []")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_removes_its_copies(half_way, stop):
    half_way.send_signal(stop)
    output, _ = half_way.communicate(timeout=60)
    assert (half_way.returncode, output.splitlines()[-1]) == (2, "Error: Interrupted.")


@pytest.mark.parametrize("statement", ["begin", "steps"])
def test_an_interrupt_that_comes_just_as_a_statement_is_sent_stops_it(built, monkeypatch, statement):
    endless = "select count(*) from range(10000000) steps(i) join range(10000000) r(j) on hash(i, j) = 0"
    submit, sent = ThreadPoolExecutor.submit, []

    def interrupted_once(worker, work):
        sent.append(submit(worker, work))
        if len(sent) == ["begin", "steps"].index(statement) + 1:
            raise KeyboardInterrupt
        return sent[-1]

    with built.entered(), open_project(ProjectOptions()) as project, scratch_schema(project.engine):
        monkeypatch.setattr(ThreadPoolExecutor, "submit", interrupted_once)
        with pytest.raises(KeyboardInterrupt):
            project.engine.query(endless)


def test_the_next_run_removes_what_a_killed_one_left_and_nothing_else(built, half_way):
    half_way.kill()
    half_way.wait()
    (built.folder / "slow" / "slow.sql").unlink()
    (left,) = {schema for schema, _ in built.engine.table_names() if schema.startswith("winnow_scratch_")}
    others = ["winnow_scratch_0123456789abcdef", "winnow_scratch_mine", "backup"]
    for schema in others:
        built.engine.execute(
            f"create schema {schema}; create table {schema}.winnow_scratch as from {left}.winnow_scratch"
        )

    assert built.winnow("prove", "--select", "the_total_is_1400").exit_code == 0

    assert {schema for schema, name in built.engine.table_names() if name == "winnow_scratch"} == set(others)
    for schema in others:
        built.engine.execute(f"drop schema {schema} cascade")
