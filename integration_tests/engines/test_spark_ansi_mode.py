"""Every conversion again in ANSI mode, where a careless cast raises an error."""

import pytest

from harness.cases import as_cases, for_engine, install, written_cases
from harness.routing import assert_routed
from routing.test_routing_properties import CASES as GENERATED

pytestmark = pytest.mark.only_on("spark")
WRITTEN = [case for case in for_engine(written_cases("routing/*.yml"), "spark") if "convert" in case]
CASES = as_cases([*WRITTEN, *(case.given for case in GENERATED)])


@pytest.fixture(scope="module")
def run(shared_consumer):
    shared_consumer.engine.is_ansi = True
    install(shared_consumer, CASES)
    shared_consumer.write({"models/mode.sql": "select '${spark.sql.ansi.enabled}' as is_ansi"})
    return shared_consumer.succeed("run")


def test_the_mode_is_on(shared_consumer, run):
    assert shared_consumer.engine.rows("mode") == [{"is_ansi": "true"}]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_conversion_is_the_same(shared_consumer, run, case):
    assert_routed(shared_consumer, run, case)
