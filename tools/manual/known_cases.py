"""Writes the macro that holds the self-test's cases, from those in integration_tests/cases."""

import json
import sys

import duckdb

from harness.cases import as_cases, written_cases
from harness.project import AS_OF, PACKAGE
from harness.routing import expected_row

FILE = PACKAGE / "macros/dialect/standard/known_cases.sql"
_TYPES = {"VARCHAR": "text", "INTEGER": "bigint", "FLOAT": None}
_STORED = {"models", "configs", "refused", "batches"}


def text_of(value):
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def table_of(query):
    """None if it has a type that constants cannot give on every engine."""
    with duckdb.connect() as database:
        rows = database.sql(query)
        types = [_TYPES.get(str(one), str(one).lower()) for one in rows.types]
        cells = sorted(([text_of(cell) for cell in row] for row in rows.fetchall()), key=str)
        return {"types": list(zip(rows.columns, types, strict=True)), "rows": cells} if all(types) else None


def routing_case(case):
    given = case.given
    tables = {name: table_of(query) for name, query in given.get("tables", {}).items()}
    if _STORED & given.keys() or list(tables) != given.get("lookups", []) or not all(tables.values()):
        return None
    types, rows = case.tables()["landed"]
    fields = {field["name"] for field in given["contract"]["fields"]}
    expected = []
    for cells, verdict in case.rows():
        side, columns = expected_row(case, cells, verdict)
        named = {f"raw_{name}" if side == "rejected" and name in fields else name: one for name, one in columns.items()}
        expected.append({"reject_reason": None} | {name: text_of(value) for name, value in named.items()})
    landed = {"types": list(types.items()), "rows": [list(map(text_of, row)) for row in rows]}
    return {"contract": given["contract"], "tables": {**tables, "landed": landed}, "expected": expected}


def check_case(case):
    # schema_matches reads the catalog, which has no constants.
    checks = [check for check in case["checks"] if "schema_matches" not in check["test"]]
    tables = {name: table_of(query) for name, query in case["tables"].items()}
    return {"as_of": AS_OF, "tables": tables, "checks": checks}


def known_cases():
    written, routing = written_cases("routing/*.yml"), []
    for given, case in zip(written, as_cases(written), strict=True):
        if "rows" in case.given and (known := routing_case(case)):
            # A table works `unusual` out in steps. As one query, it is more than these allow by default.
            too_large_for = ["trino", "databricks"] if "unusual" in known["contract"].get("batches", {}) else []
            routing.append({"name": str(case), "not_on": [*given.get("not_on", {}), *too_large_for], **known})
    every, edges = written_cases("checks/every_check.yml")[0], written_cases("checks/bands.yml")[0]
    return {
        "dialect": written_cases("dialect/entries.yml"),
        "routing": routing,
        "checks": [check_case(every), check_case(edges)],
    }


def macro():
    parts = [
        f'"{part}": [\n' + ",\n".join(json.dumps(case, separators=(",", ":"), default=str) for case in cases) + "\n]"
        for part, cases in known_cases().items()
    ]
    about = "{# The self-test's cases, as JSON. `make reference` writes this from integration_tests/cases. #}"
    return f"{about}\n{{% macro _known_cases() %}}{{% raw %}}{{\n{', '.join(parts)}\n}}{{% endraw %}}{{% endmacro %}}\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(macro())
    elif FILE.read_text() != macro():
        sys.exit(f"{FILE.relative_to(PACKAGE)} is stale. Run `make reference`.")
