"""The commands that need only SQL, on rows that something else has landed. The others say what to do instead."""

import json

import pytest

from harness.engines import ENGINE, GIVEN
from harness.feed import RECORDS, advice_after_correcting, clean_rows_by_file, mend, shown_rows, words, write_feed
from harness.project import Project
from harness.rehearsals import listed
from notify.conftest import post  # noqa: F401

runs_sql = pytest.mark.only_on("bigquery", "snowflake", "trino")
SALES = """
    select input_id::bigint as input_id, id, amount, '0' as discount, batch::bigint as _batch_id,
        batch || '.csv' as _file
    from (values (1, 'a', '1', 1), (2, 'b', '2', 1), (3, 'c', '3', 1), (4, 'd', 'it''s \\ four', 1),
        (5, 'e', 'x', 2), (6, 'f', '6', 2)) v(input_id, id, amount, batch)"""


def clean_ids(project):
    return sorted(row["id"] for row in project.engine.rows("sales_clean"))


@pytest.mark.only_on("bigquery", "snowflake", "databricks")
@pytest.mark.parametrize(
    ("command", "instead"),
    [
        (["load", "a.csv", "--into", "landing.a"], "winnow init --source"),
        (["init", "a.csv"], "winnow init --source"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_what_is_not_built_for_a_preview_is_refused_before_connecting(consumer, monkeypatch, command, instead):
    consumer.write({"a.csv": "a\n1\n"})
    monkeypatch.setattr("dbt_winnow.engines.cursors.CursorEngine.connected", None)
    run = consumer.winnow(*command)
    assert (run.exit_code, instead in words(run), f"on {ENGINE} yet" in words(run).lower()) == (2, True, True), (
        run.output
    )


@runs_sql
def test_a_feed_is_reported_told_decided_and_mended(tmp_path, post):  # noqa: F811
    project = Project.consumer(tmp_path, vars={"winnow_history": True})
    project.engine.store({"sales": SALES})
    write_feed(project, records=f"{RECORDS}, compact=true")
    project.edit("models/landing.yml", "name: landing", f"name: landing\n  schema: {GIVEN}")
    run = project.dbt("build")
    assert set(run.failures()) == {"sales_no_held_batches"}
    assert run.output.count("this engine is a preview") == (ENGINE != "trino")
    assert clean_ids(project) == ["a", "b", "c"]

    assert "held; 1 of 4 checks needs attention" in words(project.winnow("report", "--out", "report.md"))
    report = (project.folder / "report.md").read_text()
    assert ("2.csv" in report, "INVALID\\_AMOUNT" in report or "INVALID_AMOUNT" in report) == (True, True)
    for expected in (["consumer (test): 1 held, 1 failing"], []):
        assert project.winnow("notify", "--to", post.hook("all")).exit_code == 0
        assert [title for _, title, *_ in post.taken()] == expected

    shown = words(project.winnow("batches", "sales_classified"))
    assert "2 2.csv held 2 1 0 1" in shown, shown
    assert "Corrections have mended 1 of" in advice_after_correcting(project, 5, "5")
    assert "--release 2" in advice_after_correcting(project, 5, "still bad")
    assert project.winnow("batches", "sales_classified", "--release", "2", "--note", "It's \\ fine").exit_code == 0
    assert [row["note"] for row in project.engine.rows("sales_decisions", GIVEN)] == ["It's \\ fine"]
    assert project.winnow("rejects", "sales_classified", "--out", "rejects.xlsx").exit_code == 0
    assert shown_rows(project.folder / "rejects.xlsx")[4]["amount"].value == "it's \\ four"
    mend(project.folder / "rejects.xlsx", {(4, "amount"): "4"})
    run = project.winnow("correct", "sales_classified", "rejects.xlsx")
    assert (run.exit_code, "now pass" in run.output) == (0, True), run.output

    project.succeed("build")
    assert clean_ids(project) == ["a", "b", "c", "d", "f"]
    assert "Removed 2 runs" in project.succeed("run-operation", "winnow.prune_history", "--args", "days: 0").output
    assert clean_rows_by_file(project) == [("2.csv", 1), ("1.csv", 4)]


@runs_sql
def test_a_table_becomes_a_pipeline(consumer):
    lines = ", ".join(f"('{number}', '{number}.50', '2026-01-{number:02}')" for number in range(1, 20))
    consumer.engine.store({"orders": f"from (values {lines}, ('20', 'free', '2026-01-20')) v(order_id, price, day)"})
    run = consumer.winnow("init", "--source", f"{GIVEN}.orders")
    assert (run.exit_code, "INVALID_PRICE" in run.output) == (0, True), run.output
    consumer.succeed("build")
    assert [row["price"] for row in consumer.engine.rows("orders_rejected")] == ["free"]
    assert len(consumer.engine.rows("orders_clean")) == 19


@runs_sql
def test_a_macro_cannot_write_while_a_command_renders_it(consumer):
    consumer.give({"kept": "select 1 as n"})
    drop = "{% if execute %}{% do run_query('drop table ' ~ source('given', 'kept')) %}{% endif %}"
    consumer.write({"models/classified.sql": drop + "{{ winnow.classify(source('given', 'kept')) }}"})
    assert consumer.winnow("batches", "classified").exit_code == 2
    assert consumer.engine.rows("kept", GIVEN) == [{"n": 1}]


@runs_sql
def test_checks_are_proven_and_a_change_is_rehearsed_in_a_scratch_schema(consumer):
    consumer.give(
        {"sent": "select i as id, i % 2 as shop, i * 15e-1 as cost, date '2026-03-01' as dated from range(6) r(i)"}
    )
    tests = {
        "orders": [
            {"unique": {"name": "once", "arguments": {"column_name": "id"}, "config": {"error_if": "> 1"}}},
            {"winnow.in_range": {"name": "dated", "arguments": {"column_name": "dated", "max": "2026-04-01"}}},
            {"winnow.row_count": {"name": "few", "arguments": {"max": 20}}},
        ],
        "shops": [{"unique": {"name": "grouped", "arguments": {"column_name": "shop"}}}],
    }
    models = [{"name": name, "config": {"meta": {"owner": "a"}}, "data_tests": own} for name, own in tests.items()]
    consumer.write(
        {
            "models/orders.sql": "select * from {{ source('given', 'sent') }}",
            "models/shops.sql": "select shop, sum(cost) as cost from {{ ref('orders') }} group by shop",
            "tests/cheap.sql": "select * from {{ ref('shops') }} where cost > 100",
            "tests/spent.sql": "select * from {{ ref('shops') }} where cost < 9 and shop = 1",
            "models/tests.yml": {"models": models},
        }
    )
    consumer.succeed("build")
    tables = consumer.engine.table_names()
    run = consumer.winnow("prove", "--mutate", "--json", "proof.json")
    assert run.exit_code == 0, run.output
    proof = json.loads((consumer.folder / "proof.json").read_text())
    verdicts = dict.fromkeys(["once", "dated", "few", "cheap", "spent"], "proven") | {"grouped": "guaranteed"}
    assert listed(proof, "checks", "verdict") == verdicts
    assert [(one["caught_by"], one["rows_changed"]) for one in proof["mutants"]] == [(["spent"], 2)], run.output

    run = consumer.winnow("rehearse", "orders", "--drop", "cost", "--json", "findings.json")
    assert run.exit_code == 1, run.output
    assert listed(json.loads((consumer.folder / "findings.json").read_text()), "broken", "kind") == {"shops": "model"}
    assert consumer.engine.table_names() == tables
