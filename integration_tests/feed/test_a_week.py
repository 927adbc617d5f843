"""A week of a daily feed, as tables and incrementally side by side, with no change of code on the way."""

from collections import Counter

import pytest

from harness.engines import ENGINE
from harness.feed import (
    RECORDS,
    advice_after_correcting,
    clean_rows_by_file,
    corrections,
    mend,
    send,
    shown_rows,
    words,
    write_feed,
)
from harness.loads import LANDING

pytestmark = [pytest.mark.portable, pytest.mark.also_on("fusion"), pytest.mark.long, pytest.mark.essential]

FEEDS = {"sales": "table"} | ({"daily": "incremental"} if ENGINE in ("duckdb", "postgres") else {})
MONDAY = [f"m{number},10,1" for number in range(7)] + ["m7,ten,1", "m8,,1", "m9,1,5"]
TUESDAY = ["t1,5,0", "t2,6,0", "m1,70,0"]


def build(project, *statuses):
    """Every feed must have these batches, and fail only for a held one."""
    run = project.dbt("build")
    held = statuses.count("held")
    assert run.failures() == ({f"{name}_no_held_batches": f"fail {held}" for name in FEEDS} if held else {}), run.output
    for name in FEEDS:
        assert run.verdict(f"{name}_routed_once") == run.verdict(f"{name}_reconciles") == "pass"
        batches = sorted(project.engine.rows(f"{name}_batches"), key=lambda row: row["batch_id"])
        assert tuple(row["status"] for row in batches) == statuses
        for model in ("classified", "clean", "rejected", "batches"):
            own, tables = (Counter(map(str, project.engine.rows(f"{one}_{model}"))) for one in (name, "sales"))
            assert own == tables
    return run


def clean(project):
    return {row["id"]: int(row["amount"]) for row in project.engine.rows("sales_clean")}


def test_a_week(consumer):
    for name, materialized in FEEDS.items():
        write_feed(consumer, name, materialized, f"{RECORDS}, compact=true")
    monday = {f"m{number}": 10 for number in range(7)}

    send(consumer, "monday.csv", *MONDAY)
    assert "does not exist" not in build(consumer, "accepted").output
    assert clean(consumer) == monday

    send(consumer, "tuesday.csv", *TUESDAY, "t3,x,0", "t4,x,0")
    send(consumer, "wednesday.csv", "w1,1,0", "w2,2,0")
    summary = words(build(consumer, "accepted", "held", "accepted"))
    assert clean(consumer) == monday | {"w1": 1, "w2": 2}
    held = "batch 2, tuesday.csv (5 rows, 2 with a fault): 2 of 5 rows have a fault, above max_rejected 0.3"
    release = "winnow batches sales_classified --release 2"
    assert summary.index(f"{held} To let it through: {release}") < summary.index("checks that did not pass")
    tested = words(consumer.dbt("test", "--select", "sales_batches"))
    assert f"{held} `winnow batches sales_classified" in tested
    assert "--release" not in tested
    listed = consumer.winnow("batches", "sales_classified")
    assert (listed.exit_code, "held 5 2 0 2 of 5 rows" in words(listed), release in words(listed)) == (1, True, True)
    for file in ("report.md", "report.html"):
        assert "held; 1 of 1 check needs attention" in words(consumer.winnow("report", "--out", file))
        report = (consumer.folder / file).read_text()
        assert report.index("tuesday.csv") < report.index(release) < report.index("sales_no_held_batches")
    # The rows that caused the hold come before the three that only share their batch.
    assert report.index("<h4>INVALID_AMOUNT") < report.index("<h4>BATCH_HELD")
    assert "Corrections have mended 1 of its faulty rows" in advice_after_correcting(consumer, 14, "3")

    send(consumer, "tuesday.csv", *TUESDAY, "t3,3,0", "t4,4,0")
    build(consumer, "accepted", "replaced", "accepted", "accepted")
    week = monday | {"w1": 1, "w2": 2, "t1": 5, "t2": 6, "t3": 3, "t4": 4, "m1": 70}
    assert clean(consumer) == week

    send(consumer, "thursday.csv", "h1,1,0", "m2,2,0", header="id,amount,rebate")
    assert "2 of 2 rows lack discount" in build(consumer, "accepted", "replaced", "accepted", "accepted", "held").output
    assert consumer.winnow("batches", "sales_classified", "--withdraw", "5", "--note", "It's \\ renamed").exit_code == 0
    (decision,) = consumer.engine.rows("sales_decisions", LANDING)
    assert [decision[name] for name in ("batch_id", "decision", "note")] == [5, "withdraw", "It's \\ renamed"]
    settled = "accepted", "replaced", "accepted", "accepted", "withdrawn"
    build(consumer, *settled)
    assert clean(consumer) == week

    workbook = consumer.folder / "rejects.xlsx"
    assert consumer.winnow("rejects", "sales_classified", "--out", "rejects.xlsx").exit_code == 0
    assert list(shown_rows(workbook)) == [8, 9, 10]
    mend(workbook, {(8, "amount"): "10", (9, "amount"): 11, (10, "discount"): None})
    run = consumer.winnow("correct", "sales_classified", "rejects.xlsx")
    assert (run.exit_code, "3 rows now pass: 8, 9, 10" in run.output) == (0, True), run.output
    assert corrections(consumer) == [
        (10, "discount", None),
        (14, "amount", "3"),
        (8, "amount", "10"),
        (9, "amount", "11"),
    ]
    assert "every input again" not in build(consumer, *settled).output
    week |= {"m7": 10, "m8": 11, "m9": 1}
    assert clean(consumer) == week

    # Monday comes again, with one row mended by its sender. The other two keep their corrections.
    send(consumer, "monday.csv", *MONDAY[:7], "m7,12,1", *MONDAY[8:])
    settled = "replaced", *settled[1:], "accepted"
    build(consumer, *settled)
    assert clean(consumer) == week | {"m1": 10, "m7": 12}

    assert clean_rows_by_file(consumer) == [("monday.csv", 10), ("tuesday.csv", 4), ("wednesday.csv", 2)]

    consumer.engine.execute(f"drop table {LANDING}.sales_decisions")
    run = consumer.dbt("run", "--full-refresh", "--select", *(f"{name}_classified" for name in FEEDS))
    for name in FEEDS:
        assert "was last built with decisions, and would now undo them" in run.refusal(f"{name}_classified")
