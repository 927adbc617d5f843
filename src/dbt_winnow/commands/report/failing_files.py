"""A check's failing rows by file, so that a file which its sample leaves out does not look clean."""

from collections.abc import Sequence

from dbt_winnow.commands.report.cells import shown
from dbt_winnow.core.engine import Engine

MOST_FILES = 2000


class FailingFiles:
    def __init__(self, engine: Engine, failing: str, columns: Sequence[str]) -> None:
        """`failing` follows FROM, and `columns` are those of it that may be shown."""
        self._engine, self._failing = engine, failing
        self._sql = {name.lower(): engine.quote(name) for name in columns}

    def counts(self) -> list[tuple[str, int]]:
        """Returns each file with its failing rows, the newest first. Without loader columns there are none."""
        if not {"_file", "_batch_id"} <= self._sql.keys():
            return []
        file, batch = self._sql["_file"], self._sql["_batch_id"]
        counted = self._engine.run(f"""
            select {file}, count(*) from {self._failing}
            group by {file} order by max({batch}) desc nulls last limit {MOST_FILES}""")
        return [(shown(name) or "(none)", count) for name, count in counted]

    def newest_query(self, most_rows: int) -> str:
        order = [f"{self._sql['_batch_id']} desc nulls last", *filter(None, [self._sql.get("input_id")])]
        return f"select * from {self._failing} order by {', '.join(order)} limit {most_rows}"
