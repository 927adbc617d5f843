"""The example and `winnow prove` on the other engines."""

import shutil

import pytest

from harness.engines import ENGINE
from harness.project import DBT, PACKAGE, WINNOW, Project

pytestmark = [pytest.mark.only_on("postgres", "spark", "trino", "doris", "doris_stand_in"), pytest.mark.in_memory]


def example_in(folder):
    project = Project.example(folder)
    shutil.copy(PACKAGE / "winnow_breakages.yml", folder)
    return project


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = example_in(tmp_path_factory.mktemp("example"))
    project.engine.zone = "UTC"
    project.succeed("build")
    return project


def test_ten_orders_are_accepted_and_a_second_run_replaces_the_tables(built):
    built.succeed("run", "--select", "orders_raw+")
    assert sorted(row["input_id"] for row in built.engine.rows("orders_clean")) == list(range(1, 11))
    assert sorted((row["input_id"], row["reject_reason"]) for row in built.engine.rows("orders_rejected")) == [
        (11, "INVALID_AMOUNT"),
        (12, "INVALID_ORDER_ID"),
        (13, "INVALID_CUSTOMER"),
    ]


def test_every_check_is_proven_and_no_table_changes(built):
    before = built.engine.contents()
    with built.prover() as prover:
        # On Spark and Trino the blind spots would add minutes, so one table's stand for all.
        proof = prover.prove(blind_spots=ENGINE not in ("spark", "trino"))
        spots = prover.prove("payments_are_fresh", breakages=[]).blind_spots
    assert [(check.name, check.reason) for check in proof.checks if check.verdict not in ("proven", "guaranteed")] == []
    assert (len(proof.checks), [breakage.problems for breakage in proof.breakages]) == (37, [(), (), ()])
    assert [(spot.breakage, spot.column) for spot in spots] == [("a negative number", "amount")]
    assert built.engine.contents() == before


@pytest.mark.only_on("spark")
def test_the_examples_own_target_works_across_processes_with_a_metastore(tmp_path):
    project = example_in(tmp_path)
    shutil.copy(PACKAGE / "profiles.yml", tmp_path)
    project.write({"f.csv": "Unit Price,b\n007,\n"})
    project.finish(
        DBT, "build", "--target=spark", "--select", "raw_orders", "orders_raw", "--indirect-selection=cautious"
    )
    assert "1 proven" in project.finish(WINNOW, "prove", "--target=spark", "--select", "most_amounts_are_numbers")
    output = project.finish(WINNOW, "load", "--target=spark", "--into=landing.t", "f.csv", "f.csv")
    assert "already loaded as batch 1" in output
