"""Breakages of a whole table, or of how it agrees with another."""

from collections.abc import Iterator
from decimal import Decimal

from dbt_winnow.engines import Column, Kind
from dbt_winnow.prove import values
from dbt_winnow.prove.aim import Aim
from dbt_winnow.prove.catalogue.keys import a_copied_row
from dbt_winnow.prove.catalogue.periods import judged
from dbt_winnow.prove.copies import PICK, Breakage, TableCopy, Variant


def a_lost_row(aim: Aim) -> Breakage:
    return aim.lost("a lost row", aim.failures_needed)


def wrong_count(aim: Aim) -> Iterator[Breakage]:
    least, most, is_grouped = int(aim.args["min"] or 0), aim.args["max"], bool(aim.args["by"])
    if least:
        yield aim.lost("too few rows", aim.rows - least + 1)
    if most is not None:
        yield aim.added("too many rows", {}, max(1, int(most) + 1 - (1 if is_grouped else max(aim.rows, 1))))
        if aim.failures_needed > 1:
            yield aim.breakage("too many rows", [Variant(times=int(most) + 1)], None)


def misrouted(aim: Aim) -> Iterator[Breakage]:
    accepted, rejected = aim.on(aim.args["accepted"]), aim.on(aim.args["rejected"])
    for table in (accepted, rejected):
        yield table.lost("an input in neither table", aim.failures_needed)
    if (column := rejected.copy.column("input_id")) and accepted.rows:
        yield rejected.doubled(
            "an input in both tables", {column.name: f"(select min(input_id) from {accepted.copy.whole})"}
        )
    yield aim.doubled("an input id used twice", {})


def more_rejected(aim: Aim) -> Iterator[Breakage]:
    reason = aim.engine.literal(next(iter(aim.listed("reasons")), "BROKEN_ON_PURPOSE"))
    changes = {column.name: reason for name in ("reject_reason", "all_reasons") if (column := aim.copy.column(name))}
    for every_row in (False, True):
        yield aim.changed("too many rejected", changes, every_row=every_row)


def beyond_tolerance(aim: Aim, column: Column) -> str:
    """A change that the tolerance would not allow even in the sum of the whole column."""
    tolerance = aim.args.get("tolerance") or {}
    total = values.as_number(aim.copy.ask(f"sum(abs(try_cast({column.sql} as double)))", aim.scope)[0]) or Decimal(0)
    allowed = Decimal(str(tolerance.get("absolute") or 0)) + Decimal(str(tolerance.get("relative") or 0)) * total
    return str(int(2 * allowed + (total * Decimal("1e-6") if column.kind is Kind.FLOAT else 0)) + 1)


def _number(column: Column) -> str:
    return column.sql if column.is_number else f"try_cast({column.sql} as decimal(38, 6))"


def offsetting_amounts(aim: Aim, column: Column) -> Breakage:
    change = f"{column.sql} + {beyond_tolerance(aim, column)} * (2 * ({PICK} % 2) - 1)"
    filled = aim.within(f"{column.sql} is not null")
    return filled.breakage(
        f"two offsetting changes to {column.name}", [Variant({column.name: change})], 2 * aim.failures_needed
    )


def unreconciled(aim: Aim) -> Iterator[Breakage]:
    closed = judged(aim)
    yield a_lost_row(closed)
    yield a_copied_row(closed)
    if aim.failures_needed > 1:
        yield closed.lost("a lost row", None)
    for column in aim.columns("sums"):
        changes = [f"coalesce({_number(column)}, 0) {sign} {beyond_tolerance(aim, column)}" for sign in "+-"]
        yield from closed.set_to(f"a changed {column.name}", column, changes)


def unmatched(aim: Aim) -> Iterator[Breakage]:
    there = aim.on(aim.args["to"]).copy
    compared = aim.columns("columns") or [column for column in aim.copy.columns if there.column(column.name)]
    compared = [column for column in compared if column not in aim.columns("key")]
    amounts = sorted((column for column in compared if column.is_number), key=is_amount, reverse=True)
    yield from (offsetting_amounts(aim, column) for column in amounts[:1])
    for column in compared[:1]:
        # A sample may miss any few rows.
        options = [*values.unusual(aim.engine, column), "null"]
        yield from aim.set_to(f"a changed {column.name}", column, options, every_row=aim.args["sample"] is not None)
    yield a_lost_row(aim) if aim.args["sample"] is None else aim.lost("every row lost", None)
    yield a_copied_row(aim)


def is_amount(column: Column) -> bool:
    return column.kind is Kind.FLOAT or column.scale > 0


def a_retyped_column(copy: TableCopy, column: Column) -> Breakage:
    other = "bigint" if column.kind is Kind.TEXT else copy.engine.text_type
    retyped = f"try_cast({column.sql} as {other}) as {column.sql}"
    return Breakage(
        f"a retyped {column.name}",
        copy.table,
        select=[retyped if each == column else each.sql for each in copy.columns],
    )


def changed_columns(aim: Aim) -> Iterator[Breakage]:
    copy = aim.copy
    names = [entry if isinstance(entry, str) else entry["name"] for entry in aim.listed("columns")]
    listed = [column for name in names if (column := copy.column(name))][: aim.failures_needed]
    every = [column.sql for column in copy.columns]
    kept = [column.sql for column in copy.columns if column not in listed]
    yield from (a_retyped_column(copy, column) for column in listed)
    yield Breakage("a dropped column", copy.table, select=kept or ["1 as _winnow_other"])
    if not aim.args["allow_extra"]:
        yield Breakage(
            "an added column",
            copy.table,
            select=[*every, *(f"1 as _winnow_added_{n}" for n in range(aim.failures_needed))],
        )
    if aim.args["ordered"]:
        yield Breakage("columns in another order", copy.table, select=every[::-1])
