"""Takes the values of sensitive columns out of what a report shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import sqlglot
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import TokenType

from dbt_winnow.engines import Rows
from dbt_winnow.nodes import Nodes
from dbt_winnow.report.checks import ReportedCheck
from dbt_winnow.report.flows import Flow
from dbt_winnow.report.runs import Result
from dbt_winnow.report.samples import Sample
from dbt_winnow.sensitive import HIDDEN

_OF_DBT = ("not_null", "unique", "accepted_values", "relationships")
# In winnow's own checks, these are words about the arguments. The package keeps values out of the summary.
_NEVER_VALUES = ("_problem", "_summary", "_tolerance")
# A reconciliation reads these only for the fields that it names.
_CORRECTIONS = {"corrected_text", "original_text"}


@dataclass(frozen=True)
class Screen:
    """What may be shown of one check's result."""

    hides: Callable[[str], bool] = lambda _: False
    # Then whatever the check works out may give a value away, as the sum of one row does.
    reads_sensitive: bool = False

    def over(self, rows: Rows) -> Rows:
        return Rows(rows.names, _hidden(rows.names, rows.values, self.hides))


def screen_for(nodes: Nodes, check: ReportedCheck, sql: str) -> Screen:
    """`sql` is the check's own query."""
    test, sensitive, engine = check.node, nodes.sensitive, nodes.project.engine
    if not sensitive.touches(test.unique_id):
        return Screen()
    try:
        tokens = sqlglot.tokenize(sql, read=engine.sqlglot_dialect)
    except SqlglotError:
        return Screen(lambda _: True, reads_sensitive=True)
    words = {token.text.lower() for token in tokens if token.token_type not in (TokenType.STRING, TokenType.NUMBER)}
    words -= _CORRECTIONS if check.descriptor.chart == "terms" else set()
    reads_sensitive = any(sensitive.hides(test.unique_id, word) for word in words)
    is_winnows = check.request is not None and "." not in check.test
    is_known = is_winnows or any(f"macro.dbt.test_{name}" in test.depends_on.macros for name in _OF_DBT)
    columns = {name for table in nodes.tables_of(test) for name in engine.quoted_names(table.relation)}

    def hides(name: str) -> bool:
        if sensitive.hides(test.unique_id, name):
            return True
        if not is_known:
            # Its SQL can put a value, or the whole row, under any name.
            return reads_sensitive or name.lower() not in columns
        return reads_sensitive and name.lower() not in columns and not (is_winnows and name in _NEVER_VALUES)

    return Screen(hides, reads_sensitive)


def screened_flow(nodes: Nodes, classified: Any, flow: Flow) -> Flow:
    def screened(sample: Sample) -> Sample:
        rows = _hidden(sample.names, sample.rows, lambda name: nodes.sensitive.hides(classified.unique_id, name))
        return replace(sample, rows=rows)

    return replace(flow, reasons=[replace(one, sample=one.sample and screened(one.sample)) for one in flow.reasons])


def screened_results(nodes: Nodes, results: list[Result]) -> list[Result]:
    """A result may have been recorded before the column was marked."""

    def screened(result: Result) -> Result:
        unit_test = nodes.manifest.unit_tests.get(result.unique_id)
        unique_id = unit_test.depends_on.nodes[0] if unit_test else result.unique_id
        if not result.problem or not nodes.sensitive.touches(unique_id):
            return result
        return replace(result, problem=messages(result.problem) if result.status == "error" else None)

    messages = cache(nodes.package.without_values)
    return list(map(screened, results))


def _hidden(names: Sequence[str], rows: Sequence[Sequence[Any]], hides: Callable[[str], bool]) -> list[tuple[Any, ...]]:
    """NULL is no value, so it stays."""
    flags = list(map(hides, names))
    return [
        tuple(HIDDEN if is_hidden and cell is not None else cell for is_hidden, cell in zip(flags, row, strict=True))
        for row in rows
    ]
