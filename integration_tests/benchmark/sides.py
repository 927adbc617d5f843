"""One side of a comparison."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmark.measuring import Cost, measured
from harness.project import DBT


@dataclass(frozen=True)
class Side:
    run: Callable[[], Cost]
    # What its last run found, in a form that all sides share.
    faults: Callable[[], object]


def dbt_side(project, *arguments):
    return lambda: measured(project, [DBT, *arguments])
