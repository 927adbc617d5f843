"""Asks the warehouse about every row of a table. Each conversion is the package's own, so the build will agree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from dbt_winnow.engines import Engine, Kind
from dbt_winnow.engines.base import Column
from dbt_winnow.init.readings import Reading, Texts
from dbt_winnow.package import Package

_MOST_TEXTS = 1000
# Longer text is no number or time, and need not travel.
_MOST_CHARACTERS = 200
_PADDED = ", ".join(f"'0{digit}'" for digit in range(10))


@dataclass(frozen=True)
class Overview:
    # The rows that have text, and how many different texts those are.
    present: int
    distinct: int
    # The most frequent, and then some at random.
    texts: Texts


@dataclass(frozen=True)
class Trial:
    """How one reading fares."""

    reading: Reading
    converted: int
    # The rows that it neither converts nor takes for missing.
    failed: int
    # Those that it converts and that begin like 007.
    padded: int
    least: Any
    most: Any
    # By the place of each other reading: the rows that only this one converts, and those that both do, differently.
    alone: Mapping[int, int]
    differing: Mapping[int, int]


class Survey:
    def __init__(self, engine: Engine, package: Package, relation: str, condition: str) -> None:
        """Only the rows that meet the condition are evidence."""
        self._engine, self._package = engine, package
        self._rows = f"{relation} where {condition}"
        self._texts = package.texts(relation)
        self._judgings: dict[str, str] = {}
        self.rows = int(engine.value(f"select count(*) from {self._rows}"))

    def _judging(self, readings: Sequence[Reading]) -> str:
        fields = [{"name": f"v{n}", "from": "sent", **one.keys, "reason": f"V{n}"} for n, one in enumerate(readings)]
        # Many columns of a wide table are read alike.
        if (key := repr(fields)) not in self._judgings:
            contract, types = (
                {"fields": [{"name": "t", "from": "sent"}, *fields]},
                {"input_id": "bigint", "sent": "text"},
            )
            self._judgings[key] = self._package.judging(contract, "sent_values", types)
        return self._judgings[key]

    def _ask(
        self, selected: str, column: Column, readings: Sequence[Reading], clauses: str = ""
    ) -> list[tuple[Any, ...]]:
        """Of each different text once, with its trimmed text `t` and each reading's value."""
        texts = f"select {self._texts[column.name]} as sent from {self._rows}"
        # A text's number of rows stands as its input_id, which routing passes on.
        values = f"select sent, count(*) as input_id from ({texts}) as texts group by sent"
        judged = f"(\n{self._judging(readings)}\n) as judged_values"
        return self._engine.run(f"with sent_values as ({values})\nselect {selected} from {judged} {clauses}")

    def _some(self, column: Column, readings: Sequence[Reading], condition: str) -> list[tuple[Any, ...]]:
        order = self._engine.shuffled([Column("t", "t", "text", Kind.TEXT)], 0)
        selected = f"substr(t, 1, {_MOST_CHARACTERS}), input_id, sum(input_id) over (), count(*) over ()"
        clauses = f"where {condition} order by input_id desc, {order} limit {_MOST_TEXTS}"
        return self._ask(selected, column, readings, clauses)

    def overview(self, column: Column) -> Overview:
        found = self._some(column, [], "t is not null")
        return Overview(int(found[0][2]), int(found[0][3]), _texts(found)) if found else Overview(0, 0, Counter())

    def failures(self, column: Column, reading: Reading) -> Texts:
        return _texts(self._some(column, [reading], "reject_reason is not null"))

    def trials(self, column: Column, readings: Sequence[Reading]) -> list[Trial]:
        def rows(condition: str) -> str:
            return f"coalesce(sum(case when {condition} then input_id end), 0)"

        measures: dict[tuple[Any, ...], str] = {}
        for place, one in enumerate(readings):
            value, is_ordered = f"v{place}", one.kind != "boolean"
            measures |= {
                ("converted", place): rows(f"{value} is not null"),
                ("failed", place): rows(f"{value} is null and all_reasons like '%V{place}%'"),
                ("padded", place): rows(f"{value} is not null and substr(t, 1, 2) in ({_PADDED})"),
                ("least", place): f"min({value})" if is_ordered else "null",
                ("most", place): f"max({value})" if is_ordered else "null",
            }
        for (place, one), (other, rival) in permutations(enumerate(readings), 2):
            is_alike = (one.is_number and rival.is_number) or (one.is_time and rival.is_time)
            both = f"v{place} <> v{other}" if is_alike else f"v{place} is not null and v{other} is not null"
            measures["alone", place, other] = rows(f"v{place} is not null and v{other} is null")
            measures["differing", place, other] = rows(both)
        found = self._ask(", ".join(measures.values()), column, readings)[0]
        got = dict(zip(measures, found, strict=True))
        return [
            Trial(
                one,
                converted=int(got["converted", place]),
                failed=int(got["failed", place]),
                padded=int(got["padded", place]),
                least=got["least", place],
                most=got["most", place],
                alone={key[2]: int(count) for key, count in got.items() if key[:2] == ("alone", place)},
                differing={key[2]: int(count) for key, count in got.items() if key[:2] == ("differing", place)},
            )
            for place, one in enumerate(readings)
        ]


def _texts(found: Sequence[tuple[Any, ...]]) -> Texts:
    texts: Texts = Counter()
    for text, rows, *_ in found:
        texts[text] += int(rows)
    return texts
