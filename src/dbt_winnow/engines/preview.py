"""An engine on which winnow only reads, and adds rows to its own small tables."""

from collections.abc import Sequence
from typing import NoReturn

from dbt_winnow.engines.base import Task
from dbt_winnow.engines.cursors import CursorEngine
from dbt_winnow.errors import WinnowError

_INSTEAD = {
    "load": "Land the files as text with {loader}, and then run `winnow init --source SCHEMA.TABLE`.",
    "prove": "Run it on a DuckDB target that holds a sample. `dbt run-operation winnow.self_test` shows here that "
    "each kind of check can fail.",
    "rehearse": "Run it on a DuckDB target that holds a sample, or build the change in a schema of its own.",
}


class PreviewEngine(CursorEngine):
    title: str
    # The warehouse's own way to land a file.
    loader: str

    def require(self, task: Task) -> NoReturn:
        raise WinnowError(f"winnow cannot {task} on {self.title} yet. {_INSTEAD[task].format(loader=self.loader)}")

    def add_text_columns(self, relation: str, names: Sequence[str]) -> None:
        self.require("load")

    def view_definition(self, schema: str, name: str, database: str | None = None) -> str | None:
        self.require("prove")

    def series(self, count: int) -> str:
        self.require("prove")

    def later(self, timestamp: str, seconds: float | str) -> str:
        self.require("prove")
