"""A daily feed of sales, and a steward who edits its workbook."""

import re

import openpyxl

from harness.loads import LANDING

CONTRACT = {
    "batches": {"max_rejected": 0.3, "min_rows": 2, "replaces": "same_file"},
    "fields": [
        {"name": "id", "required": True},
        {"name": "amount", "type": "decimal(8,2)", "required": True, "min": 0},
        {"name": "discount", "type": "decimal(8,2)", "max_missing": 0.5},
    ],
    "rules": [{"reason": "TOO_GENEROUS", "holds": "discount <= amount", "when": "discount + amount is not null"}],
    "dedupe": {"key": ["id"], "keep": "last"},
}
RECORDS = ", ".join(f"{name}=source('{LANDING}', 'sales_{name}')" for name in ("decisions", "corrections"))


def write_feed(project, name="sales", materialized="table", records=RECORDS, contract=CONTRACT):
    raw, classified, clean, rejected = (f"ref('{name}_{one}')" for one in ("raw", "classified", "clean", "rejected"))
    calls = {
        "raw": f"stage(source('{LANDING}', 'sales'))",
        "classified": f"classify({raw}, {records})",
        "rejected": f"rejected({classified})",
        "clean": f"accepted({classified}, rejected={rejected})",
        "batches": f"batches({classified})",
    }
    tests = {
        "raw": {"routed_once": {"accepted": clean, "rejected": rejected}},
        "classified": {"reject_rate": {"max_share": 0.3, "rejected": rejected}},
        "clean": {"reconciles": {"source": raw, "rejected": rejected, "sums": ["amount"]}},
        "batches": {"no_held_batches": {}},
    }
    models = []
    for model, call in calls.items():
        project.write({f"models/{name}_{model}.sql": f"{{{{ winnow.{call} }}}}"})
        meta = {"owner": "sales"} | ({"data_contract": contract} if model == "classified" else {})
        checks = [
            {f"winnow.{test}": {"name": f"{name}_{test}", "arguments": arguments}}
            for test, arguments in tests.get(model, {}).items()
        ]
        config = {"materialized": materialized, "meta": meta}
        models.append({"name": f"{name}_{model}", "config": config, "data_tests": checks})
    tables = [{"name": one} for one in ("sales", "sales_decisions", "sales_corrections")]
    sources = {"sources": [{"name": LANDING, "tables": tables}]}
    project.write({f"models/{name}.yml": {"models": models}, "models/landing.yml": sources})


def send(project, file, *lines, header="id,amount,discount"):
    project.write({file: "\n".join([header, *lines]) + "\n"})
    run = project.winnow("load", file, "--into", f"{LANDING}.sales")
    assert run.exit_code < 2, run.output


def words(run):
    return " ".join(run.output.split())


def corrections(project):
    rows = project.engine.rows("sales_corrections", LANDING)
    return sorted(((row["input_id"], row["field"], row["corrected_text"]) for row in rows), key=str)


def shown_rows(file):
    """The first sheet's cells, by input_id and column."""
    header, *rows = openpyxl.load_workbook(file).worksheets[0].rows
    return {int(row[0].value): {name.value: cell for name, cell in zip(header, row, strict=False)} for row in rows}


def mend(file, edits, save_as=None):
    """`edits` maps an input_id and a column to a value."""
    workbook = openpyxl.load_workbook(file)
    sheet = workbook.worksheets[0]
    header = [cell.value for cell in sheet[1]]
    places = {int(row[0].value): row[0].row for row in sheet.iter_rows(min_row=2)} | {"header": 1}
    for (input_id, column), value in edits.items():
        sheet.cell(places[input_id], header.index(column) + 1).value = value
    workbook.save(save_as or file)


def advice_after_correcting(project, input_id, amount):
    """Returns the short report, once that row has been given an amount."""
    project.write({"one.csv": f"input_id,amount\n{input_id},{amount}\n"})
    assert project.winnow("correct", "sales_classified", "one.csv").exit_code < 2
    assert project.winnow("report", "--out", "report.md").exit_code == 0
    return (project.folder / "report.md").read_text()


def clean_rows_by_file(project):
    """Returns the report's count for each file, of a test that fails on every clean row."""
    project.write({"tests/every_row.sql": "select * from {{ ref('sales_clean') }}"})
    project.dbt("test", "--select", "every_row")
    assert project.winnow("report", "--select", "every_row", "--rows", "1").exit_code == 0
    found = re.findall(r'<td class="count">(\d+)<td class="file">([^<]+)', (project.folder / "report.html").read_text())
    return [(file, int(rows)) for rows, file in found]
