"""Breakages for checks whose meaning is in their SQL. They go to the columns that it reads."""

from collections.abc import Iterator
from itertools import chain

from dbt_winnow.engines import Column, Kind
from dbt_winnow.prove import values
from dbt_winnow.prove.catalogue.cells import a_blank, a_null
from dbt_winnow.prove.catalogue.keys import a_changed_key, a_copied_row
from dbt_winnow.prove.catalogue.tables import a_lost_row, beyond_tolerance
from dbt_winnow.prove.copies import Breakage, Edit, Variant, bracketed
from dbt_winnow.prove.solving import solve
from dbt_winnow.prove.target import MOST_ROWS_ADDED, Target
from dbt_winnow.sql.columns_read import filters

_MOST_CONSTANTS = 12


def _meeting(target: Target, name: str, condition: str) -> Iterator[Breakage]:
    """Rows changed so that a condition is true of them, if values can be found that make it so."""
    condition = f"{target.scope} and {condition}"
    if found := solve(target.copy, condition, "winnow_solution"):
        yield target.changed(
            name, {column.name: f"(select {column.sql} from {found})" for column in target.read(condition).columns}
        )


def _odd_values(target: Target, column: Column, constants: tuple[str, ...], *, every_row: bool) -> Iterator[Breakage]:
    texts = values.around(column, constants[:_MOST_CONSTANTS]) + values.ordinary(column)
    options = [*values.unusual(target.engine, column), *map(target.engine.literal, texts)]
    return target.set_to(
        f"{'every' if every_row else 'an odd'} {column.name}{' changed' if every_row else ''}",
        column,
        options,
        every_row=every_row,
    )


def against_rule(target: Target) -> Iterator[Breakage]:
    expression, when = target.args["expression"], target.args["when"]
    applies = f"coalesce({bracketed(when)}, true)" if when else "true"
    reading = target.read(expression)
    yield from _meeting(target, "a row against the rule", f"{applies} and not {bracketed(expression)}")
    judged = target.within(applies)
    for column in reading.columns:
        yield a_null(judged, column)
        yield from _odd_values(judged, column, reading.constants, every_row=False)
    # A rule with a window function or a subquery may be about other rows.
    yield a_copied_row(judged)


def moved_aggregate(target: Target) -> Iterator[Breakage]:
    """Never all the rows or all the values, since that fails the check whatever its bounds."""
    reading = target.read(target.args["expression"])
    bounds = tuple(
        str(target.args[key]) for key in ("min", "max", "above", "below") if target.args.get(key) is not None
    )
    numbers = [abs(number) for bound in bounds if (number := values.as_number(bound)) is not None]
    for column in reading.columns:
        name, filled = f"a changed {column.name}", target.within(f"{column.sql} is not null")
        if column.is_number:
            shifts = [beyond_tolerance(target, column), *(f"{2 * number + 1:f}" for number in numbers)]
            yield from filled.set_to(
                name, column, [f"{column.sql} {sign} {shift}" for shift in shifts for sign in "+-"]
            )
        for every_row in (False, True):
            for breakage in _odd_values(filled, column, bounds + reading.constants, every_row=every_row):
                yield Breakage(name, breakage.table, breakage.edits)
        if filled.rows > 1 and not target.args["by"]:
            yield filled.breakage(f"more NULLs in {column.name}", [Variant({column.name: "null"})], filled.rows - 1)
    for times in (1, *(int(number) + 1 for number in numbers if number < MOST_ROWS_ADDED)):
        yield target.added("copied rows", {}, times)
    if target.rows > 1 and not target.args["by"]:
        yield from (target.lost("lost rows", count) for count in (1, target.rows - 1))


def any_breakage(target: Target) -> Iterator[Breakage]:
    """For each table that the check reads, from the least breakage to the most."""
    others = [] if target.check.is_planned else target.check.tables[1:]
    targets = [target, *(target.on(table.id) for table in others)]
    return chain(chain.from_iterable(map(_of_few_rows, targets)), chain.from_iterable(map(_of_every_row, targets)))


def _read_columns(target: Target) -> tuple[Column, ...]:
    named = tuple(dict.fromkeys(column for key in target.check.descriptor.reads for column in target.columns(key)))
    reading = target.read(target.check.logic)
    return named or reading.columns or (tuple(target.copy.columns) if reading.has_star else ())


def _of_few_rows(target: Target) -> Iterator[Breakage]:
    if target.stand_in:
        yield Breakage("a row inside its where", target.copy.table, [Edit([Variant()], rows=target.stand_in)])
    for condition in filters(target.check.logic, target.copy.columns, target.engine.sqlglot_dialect):
        yield from _meeting(target, f"a row where {condition}", bracketed(condition))
    yield a_copied_row(target)
    yield a_lost_row(target)
    for column in _read_columns(target):
        yield a_null(target, column)
        if column.kind is Kind.TEXT:
            yield a_blank(target, column)
        yield a_changed_key(target, [column])
        yield from _odd_values(target, column, target.read(target.check.logic).constants, every_row=False)


def _of_every_row(target: Target) -> Iterator[Breakage]:
    yield target.lost("every row lost", None)
    if target.rows * 1000 <= MOST_ROWS_ADDED:
        yield target.breakage("every row repeated", [Variant(times=1000)], None)
    for column in _read_columns(target):
        yield target.changed(f"every {column.name} NULL", {column.name: "null"}, every_row=True)
        yield from _odd_values(target, column, target.read(target.check.logic).constants, every_row=True)
