"""A project with a check in every status, and names and values that look like markup."""

import re

HOSTILE = "<b>x</b> </script> a|b it's \\ {{ 1 }}"
UNRENDERED = "{% raw %}" + HOSTILE + "{% endraw %}"
RECORDED = ["--vars", "{winnow_history: true}"]
GOOD = [[1, "1", "a"], [2, "2", "b"]]
BAD = [[3, HOSTILE, "c"], [4, "secret", "d"], [5, "2", "again"], [6, "70", None]]

CONTRACT = {
    "fields": [{"name": "id", "type": "bigint", "required": True}, {"name": "note"}],
    "dedupe": {"key": ["id"], "keep": "first"},
}
MEMBERS = [
    {"unique_key": {"columns": ["id"]}, "name": "one each"},
    {"in_range": {"column_name": "id", "max": 9}, "name": UNRENDERED, "owner": "keys", "severity": "warn"},
]
ROUTING = {
    "models/raw.sql": "{{ winnow.stage(source('given', 'landed')) }}",
    "models/classified.sql": "{{ winnow.classify(ref('raw')) }}",
    "models/rejected.sql": "{{ winnow.rejected(ref('classified')) }}",
    "models/clean.sql": "{{ winnow.accepted(ref('classified'), rejected=ref('rejected')) }}",
}


def give(project, rows):
    project.give({"landed": ({"input_id": "bigint", "id": "text", "note": "text"}, rows)})


def write(project, rows):
    """With the bad rows, `noted` fails, a member of `all` warns, and `later` is skipped. `broken` always errors."""
    clean_tests = [
        {"winnow.suite": {"name": "all", "arguments": {"checks": MEMBERS}}},
        {"not_null": {"name": "noted", "arguments": {"column_name": "note"}}},
    ]
    broken = {"winnow.holds": {"name": "broken", "arguments": {"expression": "no_such_column > 0"}}}
    later = {"winnow.unique_key": {"name": "later", "arguments": {"columns": ["id"]}}}
    models = [
        {"name": "classified", "config": {"meta": {"owner": "sales", "data_contract": CONTRACT}}},
        {"name": "clean", "config": {"meta": {"owner": "sales"}}, "data_tests": clean_tests},
        {"name": "totals", "config": {"meta": {"owner": "finance"}}, "data_tests": [later]},
        {"name": "aside", "config": {"meta": {"owner": UNRENDERED}}, "data_tests": [broken]},
    ]
    project.write(
        ROUTING
        | {
            "models/totals.sql": "select id from {{ ref('clean') }}",
            "models/aside.sql": "select 1 as n",
            "models/pipeline.yml": {"models": models},
        }
    )
    give(project, rows)
    return project


def table_after(heading, output):
    """The cells of the indented table under a line of the console."""
    lines = re.match(r"(?: {4}.*\n)*", output.partition(f"{heading}\n")[2])[0].splitlines()
    return [re.split(" {2,}", line.strip()) for line in lines]
