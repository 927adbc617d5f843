"""What the harness asks of an engine. `WINNOW_TEST_ENGINE` names the one that the tests run on."""

import os
from importlib import import_module

from harness.engines.base import BUILT, GIVEN

__all__ = ["BUILT", "ENGINE", "GIVEN", "engine_in"]

ENGINE = os.environ.get("WINNOW_TEST_ENGINE", "duckdb")


def engine_in(folder):
    return import_module(f"harness.engines.{ENGINE}").Engine(folder)
