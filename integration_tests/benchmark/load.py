"""Time and peak memory of `winnow load`, beside DuckDB's own reader. Part of `make scale`."""

import sys

import duckdb

from benchmark.measuring import measured, work_for
from harness.project import WINNOW, Project

READ_CSV = """
import duckdb, sys
database = duckdb.connect("plain.duckdb")
database.execute("create or replace table t as from read_csv(?, all_varchar = true)", sys.argv[1:])
"""


def measure_loads(folder, rows):
    project, figures = Project.consumer(folder), {}
    orders = f"select * exclude (input_id) from ({work_for(rows)['orders']})"
    files = {"plain.csv": "(header)", "quoted.csv": "(header, force_quote *)", "lines.jsonl": "(format json)"}
    for name, options in files.items():
        duckdb.sql(f"copy ({orders}) to '{folder / name}' {options}")
        load = [WINNOW, "load", name, "--into", f"landing.{name.partition('.')[0]}"]
        _, figures[f"{name}, seconds"], figures[f"{name}, peak MB"] = measured(project, load)
        if name.endswith(".csv"):
            baseline = measured(project, [sys.executable, "-c", READ_CSV, name]).wall
            figures[f"{name}, times read_csv"] = figures[f"{name}, seconds"] / baseline
        (folder / name).unlink()
    return figures
