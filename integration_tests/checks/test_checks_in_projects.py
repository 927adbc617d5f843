"""Owners, the clock and the console, which come from the project around a check."""

import re

import pytest

pytestmark = pytest.mark.also_on("fusion")

OWNED = """
groups:
  - {name: finance, owner: {name: finance-team, email: finance@example.com}}
sources:
  - name: given
    config: {meta: {owner: ingest-team}}
    tables:
      - name: t
        data_tests:
          - winnow.row_count: {name: by_source, arguments: {min: 1}}
          - winnow.row_count: {name: by_test, arguments: {min: 1}, config: {meta: {owner: [one, two]}}}
models:
  - name: grouped
    config: {group: finance}
    data_tests: [winnow.row_count: {name: by_group, arguments: {min: 1}}]
  - name: owned
    config: {group: finance, meta: {owner: model-team, grain: id}}
    data_tests: [winnow.unique_key: {name: by_model}]
  - name: unowned
    data_tests: [winnow.row_count: {name: by_nobody, arguments: {min: 1}}]
"""


def write_tests(project, query, tests):
    model = {"name": "t", "config": {"meta": {"owner": "sales"}}, "data_tests": tests}
    project.write({"models/t.sql": query, "models/t.yml": {"models": [model]}})


def test_the_owner_is_the_nearest_one(consumer):
    consumer.engine.store({"t": "select 1 as id"})
    consumer.write({f"models/{name}.sql": "select 1 as id" for name in ("grouped", "owned", "unowned")})
    consumer.write({"models/owned.yml": OWNED})

    run = consumer.dbt("build")
    assert list(run.failures()) == ["by_nobody"]
    assert "`winnow_require_owner: false`" in run.refusal("by_nobody")
    consumer.succeed("test", "--vars", "{winnow_require_owner: false}")

    lines = consumer.succeed("--quiet", "run-operation", "winnow.list_checks").output.splitlines()[1:]
    assert {cells[-1]: cells[-2] for cells in (re.split(" {2,}", line) for line in lines)} == {
        "by_source": "ingest-team",
        "by_test": "one, two",
        "by_group": "finance-team",
        "by_model": "model-team",
        "by_nobody": "(none)",
    }


@pytest.mark.not_on("fusion", reason="It keeps only one of two tests that get the same name.")
def test_two_checks_of_one_kind_store_their_failures_apart(consumer):
    bounds = [{"winnow.in_range": {"arguments": {"column_name": "n", bound: 0}}} for bound in ("min", "max")]
    write_tests(consumer, "select -1 as n union all select 1 union all select 2", bounds)

    consumer.dbt("build", "--store-failures")

    stored = [consumer.engine.rows(name, schema) for schema, name in consumer.engine.table_names() if "audit" in schema]
    assert sorted(sorted(row["n"] for row in rows) for rows in stored) == [[-1], [1, 2]]


def test_without_a_var_the_clock_is_now_in_utc(consumer):
    fresh = [
        {"winnow.fresh": {"name": name, "arguments": {"column_name": name, "within": "30 minutes"}}}
        for name in ("recent", "old")
    ]
    write_tests(consumer, "select current_timestamp as recent, current_timestamp - interval 1 hour as old", fresh)
    run = consumer.dbt("build", "--vars", "{winnow_as_of: null}")
    assert (run.verdict("recent"), run.verdict("old")) == ("pass", "fail 1")


def test_the_console_names_a_suites_failed_members_whatever_the_project_sets(consumer):
    checks = [
        {"unique_key": {"columns": ["n"]}, "name": "<b>{% raw %}{{ 1 }}{% endraw %}\x1b[2J", "owner": "keys-team"},
        {"in_range": {"column_name": "n", "min": 2}, "severity": "warn"},
        {"complete": {"columns": ["n"]}},
    ]
    write_tests(
        consumer,
        "select 1 as n union all select 1",
        [{"winnow.suite": {"name": "all", "arguments": {"checks": checks}}}],
    )
    consumer.edit(
        "dbt_project.yml", "vars:", "data_tests: {+limit: 1, +error_if: '> 9', +store_failures: false}\nvars:"
    )

    run = consumer.dbt("build")

    assert run.verdict("all") == "fail 2"
    table = run.output.partition("winnow: checks that did not pass\n")[2].splitlines()[:3]
    assert [re.split(" {2,}", line.strip()) for line in table] == [
        ["status", "model", "check", "count", "severity", "owner", "problem"],
        ["fail", "t", '"<b>{{ 1 }}\\u001b[2J (in all)"', "1", "error", "keys-team", "the key is on more than 1 row"],
        ["warn", "t", "in_range n (in all)", "2", "warn", "sales", "n is below 2"],
    ]


def test_seeds_snapshots_and_versioned_models_are_checked_too(consumer):
    def checked(name):
        test = {"name": f"on_{name}", "arguments": {"column_name": "id", "max": 1}, "config": {"severity": "warn"}}
        return {"name": name, "config": {"meta": {"owner": "sales"}}, "data_tests": [{"winnow.in_range": test}]}

    snapshot = checked("history") | {"relation": "ref('ids')"}
    snapshot["config"] |= {"unique_key": "id", "strategy": "check", "check_cols": "all"}
    consumer.write(
        {
            "seeds/ids.csv": "id\n1\n2\n3\n",
            "seeds/ids.yml": {"seeds": [checked("ids")]},
            "snapshots/history.yml": {"snapshots": [snapshot]},
            "models/versioned_v2.sql": "select id from {{ ref('ids') }}",
            "models/versioned.yml": {"models": [checked("versioned") | {"versions": [{"v": 2}]}]},
        }
    )
    run = consumer.succeed("build")
    assert [run.verdict(f"on_{name}") for name in ("ids", "history", "versioned")] == ["warn 2"] * 3


def test_a_filtered_check_reads_the_table_that_dbt_reads(consumer):
    consumer.engine.store({"t": "select 1 as input_id, 5 as n, 1 as _batch_id"})
    test = {"arguments": {"column_name": "n", "max": 1}, "config": {"where": "n > 0", "severity": "warn"}}
    tests = {name: [{"winnow.in_range": {"name": f"on_{name}", **test}}] for name in ("source", "model")}
    table = {"name": "t", "identifier": "T", "quoting": {"identifier": False}, "data_tests": tests["source"]}
    contract = {"fields": [{"name": "n", "type": "bigint"}], "batches": {"min_rows": 1}}
    models = [
        {"name": "built", "data_tests": tests["model"]},
        {"name": "classified", "config": {"meta": {"data_contract": contract}}},
    ]
    consumer.write(
        {
            "models/built.sql": "select * from {{ source('given', 't') }}",
            "models/raw.sql": "{{ config(materialized='ephemeral') }} {{ winnow.stage(ref('built')) }}",
            "models/classified.sql": "{{ winnow.classify(ref('raw')) }}",
            "models/t.yml": {"sources": [{"name": "given", "tables": [table]}], "models": models},
        }
    )
    consumer.edit("dbt_project.yml", "vars:", "vars:\n  winnow_require_owner: false")
    consumer.succeed("run", "--select", "built")
    consumer.manifest(keep_in="production")
    consumer.edit("profiles.yml", "schema: main", "schema: pull_request")

    run = consumer.dbt("build", "--defer", "--state", "production", "--select", "on_source", "on_model", "classified")

    assert (run.verdict("on_source"), run.verdict("on_model")) == ("warn 1", "warn 1"), run.output
    assert run.verdict("classified") == "success", run.output
