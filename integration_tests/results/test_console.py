"""What a run says of a feed's inputs, whether the classified model is stored or not."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest
import yaml

from harness.engines import BUILT
from harness.feed import send, words, write_feed
from harness.troubled import table_after

pytestmark = [pytest.mark.only_on("duckdb", "postgres"), pytest.mark.portable]
# How each feed's raw and classified models are materialized.
FEEDS = {"sales": ["view", "table"], "lean": ["ephemeral", "ephemeral"]}
LOSING = """select * from ({{ winnow.accepted(ref('sales_classified'), rejected=ref('sales_rejected')) }}) as accepted
where _file <> 'last.csv'"""


@pytest.fixture(scope="module")
def project(shared_consumer):
    project = shared_consumer
    project.edit("dbt_project.yml", "vars:", "vars:\n  winnow_history: true")
    for name, kinds in FEEDS.items():
        write_feed(project, name)
        described = yaml.safe_load((project.folder / f"models/{name}.yml").read_text())
        for model, kind in zip(described["models"], kinds, strict=False):
            model["config"]["materialized"] = kind
        routed_once = described["models"][0]["data_tests"][0]["winnow.routed_once"]["arguments"]
        suite = {"checks": [{"row_count": {"min": 1}}, {"routed_once": routed_once}]}
        described["models"][0]["data_tests"].append({"winnow.suite": {"name": f"{name}_suite", "arguments": suite}})
        project.write({f"models/{name}.yml": described})
    send(project, "stock.csv", "a,1,0", "b,1,0", "c,1,0", "d,stale,0")
    send(project, "stock.csv", "a,2,0", "b,2,0", "c,2,0", "d,new,0")
    send(project, "junk.csv", "e,x,0", "f,x,0")
    project.succeed("run", "--select", "sales_raw")
    assert project.winnow("batches", "sales_classified", "--withdraw", "3").exit_code == 0
    project.ran = project.succeed("run")
    return project


def test_replaced_and_withdrawn_rows_are_counted_apart(project):
    for name in FEEDS:
        line = f"winnow: {name}_classified has 10 inputs, 3 accepted, 1 rejected, 4 replaced, 2 withdrawn"
        assert table_after(line, project.ran.output) == [["reason", "rows"], ["INVALID_AMOUNT", "1"]]
    rows = [row for row in project.engine.rows("winnow_history") if row["model"] == "sales_classified"]
    assert {row["status"]: (row["name"], row["row_count"]) for row in rows} == {
        "accepted": (None, 3),
        "rejected": ("INVALID_AMOUNT", 1),
        "replaced": ("BATCH_REPLACED", 4),
        "withdrawn": ("BATCH_WITHDRAWN", 2),
    }
    assert "does not exist" not in project.ran.output


def test_routed_once_names_a_late_file_only_if_nothing_else_is_missing(project):
    def tested():
        run = project.dbt("test", "--select", "test_name:routed_once")
        return [run.verdict(f"{name}_routed_once") for name in FEEDS], words(run)

    send(project, "late.csv", "g,1,0", "h,1,0")
    verdicts, said = tested()
    assert (verdicts, said.count("only the newest inputs are missing, from late.csv.")) == (["fail 2", "fail 2"], 2)

    project.engine.execute(f"delete from {BUILT}.lean_clean where id = 'a'")
    with patch("dbt.tracking.datetime") as clock:
        # The run began before the file landed.
        clock.now.return_value = datetime(2020, 1, 1, tzinfo=UTC)
        verdicts, said = tested()
    assert (verdicts, said.count("late.csv")) == (["fail 2", "fail 3"], 1)
    assert "sales_routed_once 2 error sales late.csv landed during the build, and nothing else is missing." in said

    in_suites = words(project.dbt("test", "--select", "test_name:suite"))
    assert "routed_once (in sales_suite) 2 error sales only the newest inputs are missing" in in_suites
    assert "routed_once (in lean_suite) 3 error sales the input is neither accepted nor rejected" in in_suites


def test_a_build_that_loses_the_newest_file_does_not_blame_its_landing(project):
    project.write({"models/sales_clean.sql": LOSING})
    send(project, "last.csv", "i,1,0", "j,1,0")
    run = project.dbt("build", "--select", "+sales_clean", "--indirect-selection", "buildable")
    assert (run.verdict("sales_routed_once"), "last.csv" in words(run)) == ("fail 2", False)
