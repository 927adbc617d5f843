"""What `winnow load` makes of each kind of file."""

import gzip
import io
from datetime import UTC, date, datetime, time
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from dbt_winnow.load import limits
from harness.cases import read_cases
from harness.loads import LANDING, cells, load


def assert_refused(project, table, run, words):
    assert run.exit_code == 2, run.output
    assert [word for word in words if word not in run.output] == [], run.output
    assert (LANDING, table) not in project.engine.table_names()


@pytest.mark.parametrize("case", read_cases("loads/*.yml"), ids=str)
def test_text_file(shared_consumer, case):
    given, name = case.given, case.given.get("file", "f.csv")
    content = given["text"].encode(given.get("saved_as", "utf-8"))
    files = {name: gzip.compress(content) if name.lower().endswith(".gz") else content}
    run = load(shared_consumer, case.key, files, *given.get("options", []))
    if "refused" in given:
        assert_refused(shared_consumer, case.key, run, given["refused"])
        return
    assert run.exit_code == int(any(isinstance(row, str) for row in given["rows"])), run.output
    assert cells(shared_consumer, case.key) == given["rows"]
    assert [words for words in given.get("says", []) if words not in run.output] == []


@pytest.mark.parametrize(
    ("table", "name", "content", "words"),
    [
        ("cell", "f.csv", "a,b\n1," + "x" * (limits.CELL_CHARACTERS + 1), ["16,000,000 characters"]),
        ("value", "f.jsonl", '{"a":"' + "x" * (limits.CELL_CHARACTERS + 1) + '"}', ["16,000,000 characters"]),
        ("line", "f.csv", "a,b\n" + "1," * limits.LINE_CHARACTERS, ["64,000,000 characters"]),
        ("width", "f.csv", ",".join(f"c{n}" for n in range(limits.COLUMNS + 1)), ["columns", "2,000"]),
        ("many_keys", "f.jsonl", "\n".join(f'{{"c{n}":1}}' for n in range(9999)), ["Line 2001", "2,000"]),
        ("deep", "f.jsonl", '{"a":' + "[" * 200 + "]" * 200 + "}", ["Line 1", "200 levels"]),
        ("deeper", "f.json", "[" * 100_000 + "]" * 100_000, ["200 levels"]),
        ("cut", "f.csv.gz", gzip.compress(b"a,b\n" * 999)[:-9], ["not a whole gzip file"]),
        ("no_parquet", "f.parquet", "a,b\n", ["cannot be read as Parquet"]),
        ("no_workbook", "f.xlsx", "a,b\n", ["cannot be read as xlsx"]),
    ],
    ids=lambda value: value if len(value) < 12 and isinstance(value, str) else "",
)
def test_a_file_that_is_broken_or_past_a_limit_lands_nothing(shared_consumer, table, name, content, words):
    assert_refused(shared_consumer, table, load(shared_consumer, table, {name: content}), words)


def test_parquet_cells(shared_consumer):
    columns = {
        "words": (pa.array(["007", ""]).dictionary_encode(), ["007", ""]),
        "whole": (pa.array([2**64 - 1, None], pa.uint64()), ["18446744073709551615", None]),
        "exact": (pa.array([Decimal("1.10"), Decimal("1e-8")], pa.decimal128(20, 8)), ["1.10000000", "0.00000001"]),
        "wide": (pa.array([0.1 + 0.2, 1e21]), ["0.30000000000000004", "1000000000000000000000"]),
        "narrow": (pa.array([0.1, float("nan")], pa.float32()), ["0.1", "nan"]),
        "flag": (pa.array([True, False]), ["true", "false"]),
        "day": (pa.array([date(2026, 1, 2), None]), ["2026-01-02", None]),
        "moment": (
            pa.array([0, 1_500_000_001], pa.timestamp("ns")),
            ["1970-01-01 00:00:00", "1970-01-01 00:00:01.500000001"],
        ),
        "instant": (
            pa.array([datetime(2026, 1, 2, 3, tzinfo=UTC), None], pa.timestamp("us", "Asia/Tokyo")),
            ["2026-01-02 03:00:00Z", None],
        ),
        "bytes": (pa.array([b"a", b"\xff"]), ["a", "\\xff"]),
        "nested": (pa.array([{"a": [1, 2]}, None]), ['{"a":[1,2]}', None]),
    }
    file = io.BytesIO()
    pyarrow.parquet.write_table(pa.table({name: values for name, (values, _) in columns.items()}), file)
    assert load(shared_consumer, "typed", {"f.parquet": file.getvalue()}).exit_code == 0
    rows = cells(shared_consumer, "typed")
    assert {name: [row[name] for row in rows] for name in columns} == {
        name: texts for name, (_, texts) in columns.items()
    }


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return {"f.xlsx": file.getvalue()}


def test_workbook_cells(shared_consumer):
    written = [
        ("007", "007"),
        (7, "7"),
        (1.1, "1.1"),
        (1e-7, "0.0000001"),
        (True, "true"),
        (date(2026, 1, 2), "2026-01-02"),
        (datetime(2026, 1, 2), "2026-01-02 00:00:00"),
        (time(9, 30), "09:30:00"),
        ("#DIV/0!", "#DIV/0!"),
        ("=1+1", "=1+1"),
        (None, None),
    ]
    rows = [[], ["v", "n"], *([value, 1] for value, _ in written), [], [1, "a,b", 3]]
    assert load(shared_consumer, "book", workbook(data=rows)).exit_code == 1
    assert cells(shared_consumer, "book") == [*({"v": text, "n": "1"} for _, text in written), '1,"a,b",3']


def test_each_sheet_is_named_and_loads_once(shared_consumer):
    files = workbook(North=[["a", "b"], [1, 2]], South=[["Sales"], ["a", "b"], [3, 4]])
    assert_refused(shared_consumer, "sheets", load(shared_consumer, "sheets", files), ["--sheet", "'North', 'South'"])
    titled = load(shared_consumer, "sheets", files, "--sheet=South")
    assert_refused(shared_consumer, "sheets", titled, ["'Sales'", "--header-row 2"])
    for options in (["--sheet=north"], ["--sheet=South", "--header-row=2"], ["--sheet=North"]):
        assert load(shared_consumer, "sheets", files, *options).exit_code == 0
    assert cells(shared_consumer, "sheets") == [{"a": "1", "b": "2"}, {"a": "3", "b": "4"}]
