"""The breakages that any table should be guarded against, each with a check that would catch it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from dbt_winnow.engines import Column, Kind
from dbt_winnow.prove import values
from dbt_winnow.prove.catalogue.cells import a_blank, a_null
from dbt_winnow.prove.catalogue.keys import a_changed_key, a_copied_row
from dbt_winnow.prove.catalogue.tables import a_lost_row, a_retyped_column, is_amount, offsetting_amounts
from dbt_winnow.prove.copies import Breakage, TableCopy
from dbt_winnow.prove.results import BlindSpot
from dbt_winnow.prove.target import Target

_MOST_CATEGORIES = 20


@dataclass(frozen=True)
class Hazard:
    """`alternatives` are ways to make it, of which the first that the table can hold is used."""

    name: str
    column: Column | None
    alternatives: list[Breakage]
    suggestion: str

    def as_blind_spot(self, model: str) -> BlindSpot:
        return BlindSpot(model, self.name, self.column.name if self.column else None, self.suggestion)


def suggest(test: str, **arguments: Any) -> str:
    return (
        f"winnow.{test}: "
        + yaml.safe_dump(
            {"arguments": arguments}, default_flow_style=True, sort_keys=False, width=10_000, allow_unicode=True
        ).strip()
    )


def unread(model: str) -> BlindSpot:
    return BlindSpot(model, "every row lost, since no check reads it", None, suggest("row_count", min=1))


def hazards(target: Target) -> Iterator[Hazard]:
    copy = target.copy
    columns = [column for column in copy.columns if not column.name.startswith("_")] or copy.columns
    retyped = a_retyped_column(copy, columns[0])
    listed = [{"name": columns[0].name, "type": columns[0].type.lower()}]
    yield Hazard(retyped.name, None, [retyped], suggest("schema_matches", columns=listed, allow_extra=True))
    if not target.rows:
        return

    counts = {
        column: [int(str(n)) for n in copy.ask(f"count({column.sql}), count(distinct {column.sql})")]
        for column in columns
    }
    grain = [column for name in copy.table.grain if (column := copy.column(name))]
    key = grain or [column for column in columns if counts[column][1] == target.rows][:1]
    names = [column.name for column in key]
    yield Hazard("a lost row", None, [a_lost_row(target)], suggest("row_count", min=target.rows))
    yield Hazard(
        "a copied row",
        None,
        [a_copied_row(target)],
        suggest("unique_key", columns=names) if key else suggest("row_count", max=target.rows),
    )
    if key and target.rows > 1:
        yield Hazard(
            "a key changed to another row's", None, [a_changed_key(target, key)], suggest("unique_key", columns=names)
        )
    if copy.table.holds_bad_rows:
        return
    for column in columns:
        yield from _of_column(target, column, *counts[column])
        if key and column not in key and is_amount(column) and counts[column][0] > 1:
            to_copy = suggest("rows_match", to="ref('an_independent_copy')", key=names, columns=[column.name])
            yield Hazard("two offsetting amounts", column, [offsetting_amounts(target, column)], to_copy)


def _of_column(target: Target, column: Column, filled: int, distinct: int) -> Iterator[Hazard]:
    """Only what the column does not hold today is a hazard."""
    copy, name = target.copy, column.name
    has_blanks = column.kind is Kind.TEXT and copy.count(f"trim({column.sql}) = ''") > 0
    if filled == target.rows:
        complete = suggest("complete", columns=[name], **({"blank_is_missing": False} if has_blanks else {}))
        yield Hazard("a NULL", column, [a_null(target, column)], complete)
        if column.kind is Kind.TEXT and not has_blanks:
            yield Hazard("a blank", column, [a_blank(target, column)], complete)

    if column.kind is Kind.TEXT and 0 < distinct <= min(_MOST_CATEGORIES, filled / 2):
        unknown = list(target.set_to(name, column, values.unusual(target.engine, column)))
        yield Hazard(
            "an unknown category",
            column,
            unknown,
            suggest("in_set", column_name=name, values=_categories(copy, column)),
        )
    elif filled and column.is_time:
        future = list(target.set_to(name, column, values.unusual(target.engine, column)[:1]))
        yield Hazard(
            "a time far in the future", column, future, suggest("in_range", column_name=name, max="2100-01-01")
        )
    elif (
        filled
        and column.is_number
        and (lowest := values.as_number(copy.ask(f"min({column.sql})")[0])) is not None
        and lowest >= 0
    ):
        yield Hazard(
            "a negative number",
            column,
            list(target.set_to(name, column, ["-987654", "-1"])),
            suggest("in_range", column_name=name, min=0),
        )


def _categories(copy: TableCopy, column: Column) -> list[str]:
    if copy.nodes.sensitive.hides(copy.table.id, column.name):
        return ["each allowed value"]
    seen = copy.engine.run(f"select distinct {column.sql} from {copy.whole} where {column.sql} is not null order by 1")
    return [value for (value,) in seen]
