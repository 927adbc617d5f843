"""Only the dialect layer and the engine seam know an engine."""

import re

from harness.cases import written_cases
from harness.project import PACKAGE

ENGINE_NAMES = re.compile(r"duckdb|doris|spark|target\.type|adapter\.type", re.IGNORECASE)


def test_nothing_else_names_an_engine():
    files = [file for pattern in ("macros/**/*.sql", "tests/**/*.sql", "src/**/*.py") for file in PACKAGE.glob(pattern)]
    shared = [file for file in files if not {"dialect", "engines"} & set(file.relative_to(PACKAGE).parts)]
    assert len(shared) > 100
    assert [file.name for file in shared if ENGINE_NAMES.search(file.read_text())] == []


def test_every_dialect_has_every_entry():
    files = PACKAGE.glob("macros/dialect/*/dialect.sql")
    entries = {file.parent.name: set(re.findall(r"^ +'(\w+)':", file.read_text(), re.MULTILINE)) for file in files}
    # These two serve only the shared pieces that a dialect has chosen.
    assert entries["doris"] | {"block_and_bit"} == entries["spark"] == entries["duckdb"] | {"extract"}


def test_the_manual_lists_each_case_that_an_engine_cannot_express():
    cases = written_cases("*/*.yml")
    parts = [part for case in cases for part in [case, *case.get("checks", [])]]
    reasons = {reason for part in parts for reason in part.get("not_on", {}).values()}
    assert reasons
    assert [reason for reason in reasons if reason not in (PACKAGE / "docs/engines.md").read_text()] == []


def test_an_engine_without_a_dialect_is_refused(consumer, monkeypatch):
    consumer.give({"landed": "select 1 as input_id"})
    consumer.write({"models/raw.sql": "{{ winnow.stage(source('given', 'landed')) }}", "f.csv": "a,b"})
    monkeypatch.setattr("dbt.context.providers.BaseDatabaseWrapper.type", lambda _: "oracle", raising=False)
    assert "there is no dialect for the adapter 'oracle'" in consumer.dbt("compile").output
    monkeypatch.setattr("dbt_winnow.engines.ENGINES", {"other": None})
    assert "does not support the adapter 'duckdb'" in consumer.winnow("load", "f.csv", "--into=a.b").output
