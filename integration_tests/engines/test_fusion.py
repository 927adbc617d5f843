"""What only Fusion does differently. `make test-fusion` also runs the cases on it."""

import pytest

from harness import troubled
from harness.project import Project

pytestmark = pytest.mark.only_on("fusion")


def test_the_example_builds_with_no_warning_and_the_command_works_beside_it(tmp_path):
    project = Project.example(tmp_path)
    run = project.succeed("build")
    assert "warn" not in run.output.lower()
    assert "orders_classified has 13 inputs, 10 accepted, 3 rejected" in run.output
    assert project.winnow("report", "--out", "report.md").output.splitlines()[-1].endswith("Every check passed.")
    assert (
        project.winnow("prove")
        .output.splitlines()[-1]
        .startswith("36 proven, 1 guaranteed, 0 unproven, 0 failing, 0 skipped.")
    )


def test_a_suite_whose_sql_is_refused_is_not_told_by_its_earlier_verdicts(consumer):
    suite = {"winnow.suite": {"name": "sound", "arguments": {"checks": [{"holds": {"expression": "n > 0"}}]}}}
    model = {"name": "t", "config": {"meta": {"owner": "sales"}}, "data_tests": [suite]}
    consumer.write({"models/t.yml": {"models": [model]}})
    for column, statuses in [("m", ["error"]), ("n", []), ("m", ["error"])]:
        consumer.write({"models/t.sql": f"select 1 as {column}"})
        rows = troubled.table_after("winnow: checks that did not pass", consumer.dbt("build").output)
        assert [row[0] for row in rows[1:]] == statuses


def test_a_models_own_hooks_run_beside_those_of_routing(consumer):
    consumer.give({"landed": "select 1 as input_id"})
    hook = "create table main.{} as select 1 as n"
    config = f"{{{{ config(pre_hook='{hook.format('in_sql')}') }}}}"
    consumer.write({"models/raw.sql": config + "{{ winnow.stage(source('given', 'landed')) }}"})
    consumer.write({"models/m.yml": {"models": [{"name": "raw", "config": {"post_hook": hook.format("in_yaml")}}]}})
    consumer.succeed("run")
    assert {name for _, name in consumer.engine.table_names()} == {"landed", "raw", "in_sql", "in_yaml"}
