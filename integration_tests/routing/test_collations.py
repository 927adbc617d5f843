"""A column's collation changes no verdict."""

import pytest

from harness.engines import ENGINE

pytestmark = [pytest.mark.only_on("duckdb", "postgres", "spark"), pytest.mark.essential]
TEXT = {"duckdb": "text collate nocase", "postgres": "text collate given.nocase", "spark": "string collate utf8_lcase"}
TABLES = {
    "landed": ("input_id bigint, sku TEXT, status TEXT", "(1, 'ab', 'paid'), (2, 'AB', 'paid'), (3, 'c', 'PAID')"),
    "known": ("sku TEXT, status TEXT", "('ab', 'paid'), ('AB', 'PAID'), ('C', 'paid')"),
    "corrections": ("input_id bigint, field TEXT, corrected_text TEXT", "(1, 'sku', 'x'), (1, 'sku', 'X')"),
}
CONTRACT = {
    "fields": [{"name": "sku", "references": {"lookup": "known"}}, {"name": "status", "values": ["paid"]}],
    "dedupe": {"key": ["sku"], "keep": "first"},
}
KNOWN = "source('given', 'known')"
CHECKS = {
    "in_set": ({"column_name": "status", "values": ["paid"]}, "fail 1"),
    "in_range": ({"column_name": "sku", "min": "a"}, "fail 1"),
    "unique_key": ({"columns": ["sku"]}, "pass"),
    "row_count": ({"by": ["sku"], "min": 2}, "fail 3"),
    "no_double_ingestion": ({"columns": ["status"], "surrogate": "sku"}, "fail 1"),
    "no_orphans": ({"columns": ["sku"], "to": KNOWN}, "fail 1"),
    "rows_match": ({"to": KNOWN, "key": ["sku"], "columns": ["status"]}, "fail 3"),
    "aggregates_agree": ({"expression": "count(*)", "to": KNOWN, "by": ["sku"]}, "fail 2"),
}
USERS_SQL = {"holds": ({"expression": "status = 'paid'"}, "fail 1")}


def written_tests(prefix, checks, **config):
    return [
        {f"winnow.{test}": {"name": f"{prefix}_{test}", "arguments": arguments, "config": config}}
        for test, (arguments, _) in checks.items()
    ]


def install(project):
    project.engine.execute("create schema if not exists given")
    if ENGINE == "postgres":
        project.engine.execute(
            "create collation given.nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    for name, (columns, rows) in TABLES.items():
        project.engine.execute(f"create table given.{name} ({columns.replace('TEXT', TEXT[ENGINE])})")
        project.engine.execute(f"insert into given.{name} values {rows}")
    landed, lookups = "source('given', 'landed')", f"lookups={{'known': {KNOWN}}}"
    classified = {
        "staged": f"ref('raw'), {lookups}",
        "direct": f"{landed}, {lookups}",
        "behind": f"ref('hidden'), {lookups}",
        "corrected": f"ref('raw'), {lookups}, corrections=source('given', 'corrections')",
    }
    tests = written_tests("on", CHECKS | USERS_SQL) + written_tests("some", CHECKS | USERS_SQL, where="input_id > 0")
    tables = [{"name": "landed", "data_tests": tests}, {"name": "known"}, {"name": "corrections"}]
    models = [{"name": name, "config": {"meta": {"data_contract": CONTRACT}}} for name in classified]
    models += [{"name": "hidden", "config": {"materialized": "ephemeral"}, "data_tests": written_tests("in", CHECKS)}]
    project.write({f"models/{name}.sql": f"{{{{ winnow.classify({given}) }}}}" for name, given in classified.items()})
    project.write(
        {
            "models/raw.sql": f"{{{{ winnow.stage({landed}) }}}}",
            "models/hidden.sql": f"select * from {{{{ {landed} }}}}",
            "models/all.yml": {"sources": [{"name": "given", "tables": tables}], "models": models},
        }
    )
    project.edit("dbt_project.yml", "vars:", "vars:\n  winnow_require_owner: false")


def assert_exact(project):
    built, tested = project.dbt("run"), project.dbt("test")
    can_hide = ENGINE != "spark"
    for model in ["staged", "direct", "corrected"] + ["behind"] * can_hide:
        assert built.verdict(model) == "success", built.results[model]["message"]
        reasons = {row["input_id"]: row["all_reasons"] for row in project.engine.rows(model)}
        first = "INVALID_CORRECTION" if model == "corrected" else None
        assert reasons == {1: first, 2: None, 3: "INVALID_SKU,INVALID_STATUS"}, model
    for prefix, checks in {
        "on": CHECKS | USERS_SQL,
        "some": CHECKS | USERS_SQL,
        "in": CHECKS if can_hide else {},
    }.items():
        found = {test: tested.verdict(f"{prefix}_{test}") for test in checks}
        assert found == {test: verdict for test, (_, verdict) in checks.items()}, tested.output[-3000:]
    if not can_hide:
        assert "collation could make different texts equal" in built.refusal("behind")
        assert "collation could make different texts equal" in tested.refusal("in_in_set")


def test_text_is_compared_exactly(consumer):
    install(consumer)
    assert_exact(consumer)


@pytest.mark.only_on("duckdb")
def test_text_inside_a_struct_or_a_list_is_compared_exactly(consumer):
    consumer.engine.execute("create schema if not exists given")
    for name, text in {"landed": "'PAID' collate nocase", "known": "'paid' collate nocase"}.items():
        consumer.engine.execute(f"create view given.{name} as select 1 as id, {{'v': {text}}} as s, [{text}] as l")
    tests = written_tests("member", {"holds": ({"expression": "s.v = 'paid'"}, None)})
    for name in "sl":
        tests += written_tests(name, {"rows_match": ({"to": KNOWN, "key": ["id"], "columns": [name]}, None)})
    tables = [{"name": "landed", "data_tests": tests}, {"name": "known"}]
    consumer.write({"models/all.yml": {"sources": [{"name": "given", "tables": tables}]}})
    consumer.edit("dbt_project.yml", "vars:", "vars:\n  winnow_require_owner: false")
    run = consumer.dbt("test")
    assert [run.verdict(name) for name in ("member_holds", "s_rows_match", "l_rows_match")] == ["fail 1"] * 3


@pytest.mark.only_on("duckdb")
def test_the_profiles_default_collation_is_overruled_too(consumer):
    install(consumer)
    consumer.edit("profiles.yml", "threads: 1", "threads: 1\n      settings: {default_collation: nocase}")
    assert_exact(consumer)


@pytest.mark.only_on("postgres")
def test_ignore_case_knows_accents_where_the_locale_does_not(consumer):
    engine, plain = consumer.engine, f"{consumer.engine.database}_c"
    engine.execute(f"create database {plain} template template0 locale_provider libc locale 'C'")
    consumer.edit("profiles.yml", engine.database, plain)
    engine.database = plain
    engine.execute("create schema given; create table given.landed as select 1 as input_id, 'ÉTÉ'::text as season")
    fields = [
        {"name": "listed", "from": "season", "values": ["été"], "ignore_case": True},
        {"name": "mapped", "from": "season", "map": {"Été": "summer"}, "ignore_case": True},
    ]
    forbidden = {"in_set": ({"column_name": "season", "forbidden": ["été"], "ignore_case": True}, None)}
    described = {
        "sources": [{"name": "given", "tables": [{"name": "landed", "data_tests": written_tests("on", forbidden)}]}],
        "models": [{"name": "seasons", "config": {"meta": {"data_contract": {"fields": fields}}}}],
    }
    consumer.write(
        {"models/all.yml": described, "models/seasons.sql": "{{ winnow.classify(source('given', 'landed')) }}"}
    )
    consumer.edit("dbt_project.yml", "vars:", "vars:\n  winnow_require_owner: false")
    consumer.succeed("run")
    (row,) = engine.rows("seasons")
    assert (row["listed"], row["mapped"], row["reject_reason"]) == ("été", "summer", None)
    assert consumer.dbt("test").verdict("on_in_set") == "fail 1"
