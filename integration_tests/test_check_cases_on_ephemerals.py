"""Every passing and failing case again, on an ephemeral model, whose columns and types cannot be read."""

from dataclasses import replace

import pytest

from harness.cases import read_cases
from harness.checks import assert_verdict, checks_of, run_checks


def behind_an_ephemeral(case):
    tables = {("stored" if name == "t" else name): query for name, query in case.given["tables"].items()}
    models = {"models": {"t": "select * from {{ $stored }}"}, "configs": {"t": {"materialized": "ephemeral"}}}
    return replace(case, given={**case.given, "tables": tables, **models})


CASES = [behind_an_ephemeral(case) for case in read_cases("checks/*.yml") if "t" in case.tables()]
CHECKS = [c for c in checks_of(CASES) if "expect" in c.given and c.model == "t" and c.given.get("ephemeral", True)]


@pytest.fixture(scope="module")
def run(shared_consumer):
    return run_checks(shared_consumer, CHECKS)


@pytest.mark.parametrize("check", CHECKS, ids=str)
def test_verdict(shared_consumer, run, check):
    assert_verdict(shared_consumer, run, check)
