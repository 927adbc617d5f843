"""DuckDB, with Fusion in place of dbt-core. `WINNOW_TEST_FUSION` is the path of its program."""

import os

from harness.engines import duckdb


class Engine(duckdb.Engine):
    dbt_command = (os.environ["WINNOW_TEST_FUSION"], "--no-version-check", "--no-send-anonymous-usage-stats")
