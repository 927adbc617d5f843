"""The recipes work as printed. They share one project, and its builds of two days."""

from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest

from harness.pages import blocks, five_models, follow, four_models, printed_files, run_line
from harness.project import Project

pytestmark = [pytest.mark.long, pytest.mark.only_on("duckdb", "postgres"), pytest.mark.also_on("postgres")]

SALES = "sale_id,amount,discount\n"
SOUTH = "Nummer;Betrag;Datum\n1;1.200 $;03.02.2026\n2;-5;03.02.2026\n"
CHECK = """  - name: sales_clean
    config: {meta: {owner: sales-team}}
    data_tests:
      - winnow.in_range: {name: amounts_are_small, arguments: {column_name: amount, max: 1000}}
"""
# The way of docs/contract.md for a lookup that one's own SQL filters.
FILTERED = {
    "models/ordered.sql": "{{ config(meta={'winnow_rows_from': 'orders_clean'}) }} select order_id "
    "from {{ ref('orders_clean') }} where order_id in (select order_id from {{ ref('lines_typed') }})",
    "models/lines_again.sql": "{{ config(meta={'data_contract': {'fields': [{'name': 'order_id', 'type': 'bigint', "
    "'references': {'lookup': 'orders', 'if_removed': 'reject'} }]} }) }}"
    "{{ winnow.classify(ref('lines_raw'), lookups={'orders': ref('ordered')}) }}",
}
READ = {
    "all_sales": "sender sale_id amount sold_on",
    "south_rejected": "sale_id reject_reason",
    "orders_classified": "input_id reject_reason",
    "lines_classified": "input_id reject_reason",
    "lines_again": "input_id reject_reason",
    "receipts_classified": "input_id sku reject_reason",
    "sales_batches": "batch_id status",
    "sales_clean": "sale_id amount",
}


def write_project(project):
    for name in ("north", "south", "sales"):
        project.write(five_models(name))
    for name in ("orders", "lines", "receipts"):
        project.write(four_models(name))
    for page in ("senders.md", "orders-and-lines.md", "snapshot-lookup.md"):
        project.write(printed_files(page))
    project.write({"models/sales.yml": blocks("feed.md")[0][1] + CHECK, **FILTERED})


def deliver(project, day, products, **tables):
    project.write({"models/products.sql": " union all ".join(f"select {row}" for row in products)})
    for table, text in tables.items():
        project.write({f"{table}/{day}.csv": text})
        run_line(project, f"winnow load {table}/{day}.csv --into landing.{table}")
    follow(project, blocks("senders.md"))


def contents(project):
    return {
        table: sorted(tuple(row[name] for name in names.split()) for row in project.engine.rows(table))
        for table, names in READ.items()
    }


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    project = Project.consumer(tmp_path_factory.mktemp("recipes"))
    write_project(project)
    project.write(
        {
            "north/monday.csv": 'Sale ID,Amount,Sold on\n1,"$1,200.50",03/02/2026\n',
            "south/monday.csv": SOUTH,
            "data/monday.csv": f"{SALES}1,10,0\n2,20,0\n3,1250,0\n",
            "data/tuesday.csv": f"{SALES}4,10,0\n5,x,0\n6,y,0\n7,10,0\n8,10,0\n",
        }
    )
    (project.folder / "data/wednesday.csv").write_bytes(
        "sale_id,amount,discount,shop\n9,25,0,Café\n10,15,0,Café\n".encode("cp1252")
    )
    deliver(
        project,
        "monday",
        ["'tea' as sku, 2 as price", "'jam', 3"],
        orders="order_id,total\n1,30\n2,50\n3,7\n4,9\n",
        lines="order_id,amount\n1,10\n1,20.00\n2,45\n3,7\n4,4\n4,five\n9,1\n",
        receipts="sku,till\ntea,1\njam,1\nrum,1\n",
    )
    load = project.winnow("load", *(f"data/{day}day.csv" for day in ("mon", "tues", "wednes")), "--into=landing.sales")
    build, first = project.dbt("build"), contents(project)

    project.write({"north/tuesday.csv": "Sale ID,Amount,Sold on\n2,$5,03/03/2026\n"})
    # South's file has grown, and order 1 comes again.
    project.write({"south/monday.csv": f"{SOUTH}3;7;04.02.2026\n"})
    tables = {"orders": "order_id,total\n1,30\n", "lines": "order_id,amount\n2,5\n3,1\n"}
    deliver(project, "tuesday", ["'tea' as sku, 4 as price"], **tables)
    follow(project, blocks("on-call.md"))
    report = (project.folder / "report.html").read_text()
    return SimpleNamespace(
        project=project, load=load, build=build, report=report, first=first, second=contents(project)
    )


def test_several_senders(days):
    assert days.second["all_sales"] == [
        ("north", 1, Decimal("1200.50"), date(2026, 3, 2)),
        ("north", 2, 5, date(2026, 3, 3)),
        ("south", 1, 1200, date(2026, 2, 3)),
        ("south", 3, 7, date(2026, 2, 4)),
    ]
    assert days.first["south_rejected"] == [("2", "INVALID_AMOUNT")]


def reasons(rows):
    return [row[-1] for row in rows]


def test_an_order_and_its_lines_go_together(days):
    assert reasons(days.first["orders_classified"]) == [None, "WRONG_TOTAL", None, "WRONG_TOTAL"]
    of_4_and_9 = ["NO_ORDER", "INVALID_AMOUNT", "NO_ORDER"]
    assert reasons(days.first["lines_classified"]) == [None, None, "NO_ORDER", None, *of_4_and_9]
    # Order 2 has got its missing line, and order 3 one too many.
    assert reasons(days.second["orders_classified"]) == ["DUPLICATE", None, "WRONG_TOTAL", "WRONG_TOTAL", None]
    assert reasons(days.second["lines_classified"]) == [None, None, None, "NO_ORDER", *of_4_and_9, None, "NO_ORDER"]


def test_a_lookup_may_say_that_the_inputs_only_filter_it(days):
    assert [key for key, reason in days.first["lines_again"] if reason is None] == [1, 2, 4]


def test_a_snapshot_keeps_old_values(days):
    expected = [(1, "tea", None), (2, "jam", None), (3, "rum", "INVALID_SKU")]
    assert days.first["receipts_classified"] == days.second["receipts_classified"] == expected


def test_on_call(days):
    assert days.load.exit_code == 2
    assert "--encoding" in days.load.output
    assert set(days.build.failures()) == {"amounts_are_small", "winnow_no_held_batches_sales_batches_"}
    assert [word for word in ("wednesday.csv", "tuesday.csv", "1250") if word not in days.report] == []
    assert days.first["sales_batches"] == [(1, "accepted"), (2, "held")]
    assert days.second["sales_batches"] == [(1, "accepted"), (2, "withdrawn"), (3, "accepted")]
    assert days.second["sales_clean"] == [(1, 10), (2, 20), (3, Decimal("12.50")), (9, 25), (10, 15)]


def test_a_file_that_comes_again_short_fails_the_build_until_it_is_settled(days):
    project = days.project

    def send(**files):
        for name, text in files.items():
            table = "north" if name == "north" else "lines"
            project.write({f"{table}/{name}.csv": text})
            project.winnow("load", f"{table}/{name}.csv", f"--into=landing.{table}")

    north, lines = "Sale ID,Amount,Sold on\n", "order_id,amount\n"
    send(north=north + "7,1,03/04/2026\n" * 30, strays=lines + "8,1\n" * 12 + "2,0\n", late=lines + "1,0\n" * 12)
    # Lines with no order count only in `lines_typed`, so each model of the lines holds another file.
    send(north=north + "7,2,03/04/2026\n" * 15, strays=lines + "2,0\n", late=lines + "1,0\n" + "8,1\n" * 11)
    selection = ["--select", "north_raw+", "lines_raw+"]
    assert set(project.dbt("build", *selection).failures()) == {
        f"winnow_no_held_batches_{model}_batches_" for model in ("north", "lines_typed", "lines")
    }
    run_line(project, "winnow batches north_classified --release 4")
    run_line(project, "winnow batches lines_classified --release 5-6")
    project.succeed("build", *selection)
    assert [amount for _, sale_id, amount, _ in contents(project)["all_sales"] if sale_id == 7] == [2] * 15
