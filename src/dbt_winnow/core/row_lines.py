"""Each row's line in its file, as an editor or a sheet numbers it.

The record of a delivery has the step from each row's line to the next. `2,1x98,3` is line 2, then 98 rows on the lines
that follow, and then one three lines further down.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, groupby, pairwise
from typing import Any

from dbt_winnow.core.deliveries import Event, read_entries, recorded_sources, sources_of
from dbt_winnow.core.lists import grouped
from dbt_winnow.core.nodes import Nodes

# More would not fit into one statement on every engine.
MOST_RUNS = 50_000
_FILES_AT_ONCE = 500
# The `input_id`, `_file` and `_row` of a row. The id alone repeats where several landing tables are joined.
Place = tuple[Any, Any, Any]


class Steps:
    def __init__(self) -> None:
        # Each step, and how many rows in a row take it.
        self._runs: list[list[int]] = []
        self._line = 0

    def add(self, lines: Sequence[int]) -> None:
        if not lines or len(self._runs) > MOST_RUNS:
            return
        if isinstance(lines, range):
            runs = [(lines[0] - self._line, 1), (1, len(lines) - 1)]
        else:
            steps = (line - above for above, line in pairwise(chain([self._line], lines)))
            runs = [(step, len(list(alike))) for step, alike in groupby(steps)]
        for step, rows in runs:
            if self._runs and self._runs[-1][0] == step:
                self._runs[-1][1] += rows
            elif rows:
                self._runs.append([step, rows])
        self._line = lines[-1]

    def as_text(self) -> str | None:
        return ",".join(f"{step}x{rows}" if rows > 1 else str(step) for step, rows in self._runs[:MOST_RUNS]) or None


def lines_in(steps: str, rows: Iterable[int]) -> dict[int, int]:
    """Returns the line of each `_row` that the steps reach."""
    runs = [(int(step), int(times or 1)) for step, _, times in (run.partition("x") for run in steps.split(","))]
    last_rows = list(accumulate(times for _, times in runs))
    last_lines = list(accumulate(step * times for step, times in runs))
    places = {row: bisect_left(last_rows, row) for row in rows if 0 < row <= last_rows[-1]}
    return {row: last_lines[place] - (last_rows[place] - row) * runs[place][0] for row, place in places.items()}


def line_numbers(nodes: Nodes, node: Any, rows: Iterable[Place]) -> dict[Place, int]:
    """Returns the line of each of these rows of a model or a test.

    A row is left out if its format has no lines, if it landed in format 1, if `winnow load` did not land it, or if two
    landing tables would give it different lines.
    """
    engine, lines = nodes.project.engine, defaultdict[Place, set[int]](set)
    whole = [row for row in rows if isinstance(row[0], int) and isinstance(row[1], str) and isinstance(row[2], int)]
    # A batch is known by its file and its first id, since a model may give `_batch_id` another meaning.
    batches = grouped(whole, lambda row: (row[1], row[0] - row[2] + 1))
    firsts = sorted({first for _, first in batches})
    for source in recorded_sources(nodes, sources_of(nodes, node) if batches else []):
        for start in range(0, len(firsts), _FILES_AT_ONCE):
            listed = ", ".join(map(str, firsts[start : start + _FILES_AT_ONCE]))
            condition = f"event = '{Event.LANDED}' and row_lines is not null and first_input_id in ({listed})"
            for entry in read_entries(engine, source.schema, source.identifier, condition, with_lines=True):
                places = {place[2]: place for place in batches.get((entry.file, entry.first_input_id), [])}
                for row, line in lines_in(entry.row_lines or "", places).items():
                    lines[places[row]].add(line)
    return {place: found.pop() for place, found in lines.items() if len(found) == 1}
