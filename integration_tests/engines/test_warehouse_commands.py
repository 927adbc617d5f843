"""The commands that need only SQL, on rows that something else has landed. The others say what to do instead."""

import pytest

from harness.engines import ENGINE, GIVEN
from harness.feed import RECORDS, mend, shown_rows, words, write_feed
from harness.project import Project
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
        (["prove"], "winnow.self_test"),
        (["rehearse", "a", "--drop", "b"], "on a DuckDB target"),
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
    assert {name for name in run.results if run.verdict(name) not in ("pass", "success")} == {"sales_no_held_batches"}
    assert run.output.count("this engine is a preview") == (ENGINE != "trino")
    assert clean_ids(project) == ["a", "b", "c"]

    assert "held; 1 of 4 checks needs attention" in words(project.winnow("report", "--out", "report.md"))
    report = (project.folder / "report.md").read_text()
    assert ("2.csv" in report, "INVALID\\_AMOUNT" in report or "INVALID_AMOUNT" in report) == (True, True)
    for expected in (["consumer (test): 1 held, 1 failing"], []):
        assert project.winnow("notify", "--to", post.hook("all")).exit_code == 0
        assert [title for _, title, *_ in post.taken()] == expected

    listed = words(project.winnow("batches", "sales_classified"))
    assert "2 2.csv held 2 1 0 1" in listed, listed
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
