"""Breakages for checks whose meaning is in their SQL. They go to the columns that it reads."""

from collections.abc import Iterator
from itertools import chain

from dbt_winnow.engines import Column, Kind
from dbt_winnow.prove import values
from dbt_winnow.prove.aim import MOST_ROWS_ADDED, Aim
from dbt_winnow.prove.catalogue.cells import a_blank, a_null
from dbt_winnow.prove.catalogue.keys import a_changed_key, a_copied_row
from dbt_winnow.prove.catalogue.tables import a_lost_row, beyond_tolerance
from dbt_winnow.prove.copies import Breakage, Edit, Variant, bracketed
from dbt_winnow.prove.reading import filters
from dbt_winnow.prove.solving import solve

_MOST_CONSTANTS = 12


def _meeting(aim: Aim, name: str, condition: str) -> Iterator[Breakage]:
    """Rows changed so that a condition is true of them, if values can be found that make it so."""
    condition = f"{aim.scope} and {condition}"
    if found := solve(aim.copy, condition, "winnow_solution"):
        yield aim.changed(
            name, {column.name: f"(select {column.sql} from {found})" for column in aim.read(condition).columns}
        )


def _odd_values(aim: Aim, column: Column, constants: tuple[str, ...], *, every_row: bool) -> Iterator[Breakage]:
    texts = values.around(column, constants[:_MOST_CONSTANTS]) + values.ordinary(column)
    options = [*values.unusual(aim.engine, column), *map(aim.engine.literal, texts)]
    return aim.set_to(
        f"{'every' if every_row else 'an odd'} {column.name}{' changed' if every_row else ''}",
        column,
        options,
        every_row=every_row,
    )


def against_rule(aim: Aim) -> Iterator[Breakage]:
    expression, when = aim.args["expression"], aim.args["when"]
    applies = f"coalesce({bracketed(when)}, true)" if when else "true"
    reading = aim.read(expression)
    yield from _meeting(aim, "a row against the rule", f"{applies} and not {bracketed(expression)}")
    judged = aim.within(applies)
    for column in reading.columns:
        yield a_null(judged, column)
        yield from _odd_values(judged, column, reading.constants, every_row=False)
    # A rule with a window function or a subquery may be about other rows.
    yield a_copied_row(judged)


def moved_aggregate(aim: Aim) -> Iterator[Breakage]:
    """Never all the rows or all the values, since that fails the check whatever its bounds."""
    reading = aim.read(aim.args["expression"])
    bounds = tuple(str(aim.args[key]) for key in ("min", "max", "above", "below") if aim.args.get(key) is not None)
    numbers = [abs(number) for bound in bounds if (number := values.as_number(bound)) is not None]
    for column in reading.columns:
        name, filled = f"a changed {column.name}", aim.within(f"{column.sql} is not null")
        if column.is_number:
            shifts = [beyond_tolerance(aim, column), *(f"{2 * number + 1:f}" for number in numbers)]
            yield from filled.set_to(
                name, column, [f"{column.sql} {sign} {shift}" for shift in shifts for sign in "+-"]
            )
        for every_row in (False, True):
            for breakage in _odd_values(filled, column, bounds + reading.constants, every_row=every_row):
                yield Breakage(name, breakage.table, breakage.edits)
        if filled.rows > 1 and not aim.args["by"]:
            yield filled.breakage(f"more NULLs in {column.name}", [Variant({column.name: "null"})], filled.rows - 1)
    for times in (1, *(int(number) + 1 for number in numbers if number < MOST_ROWS_ADDED)):
        yield aim.added("copied rows", {}, times)
    if aim.rows > 1 and not aim.args["by"]:
        yield from (aim.lost("lost rows", count) for count in (1, aim.rows - 1))


def any_breakage(aim: Aim) -> Iterator[Breakage]:
    """For each table that the check reads, from the least breakage to the most."""
    others = [] if aim.check.test.startswith("winnow.") else aim.check.tables[1:]
    aims = [aim, *(aim.on(table.id) for table in others)]
    return chain(chain.from_iterable(map(_of_few_rows, aims)), chain.from_iterable(map(_of_every_row, aims)))


def _read_columns(aim: Aim) -> tuple[Column, ...]:
    reading = aim.read(aim.check.logic)
    return reading.columns or (tuple(aim.copy.columns) if reading.has_star else ())


def _of_few_rows(aim: Aim) -> Iterator[Breakage]:
    if aim.stand_in:
        yield Breakage("a row inside its where", aim.copy.table, [Edit([Variant()], rows=aim.stand_in)])
    for condition in filters(aim.check.logic, aim.copy.columns, aim.engine.sqlglot_dialect):
        yield from _meeting(aim, f"a row where {condition}", bracketed(condition))
    yield a_copied_row(aim)
    yield a_lost_row(aim)
    for column in _read_columns(aim):
        yield a_null(aim, column)
        if column.kind is Kind.TEXT:
            yield a_blank(aim, column)
        yield a_changed_key(aim, [column])
        yield from _odd_values(aim, column, aim.read(aim.check.logic).constants, every_row=False)


def _of_every_row(aim: Aim) -> Iterator[Breakage]:
    yield aim.lost("every row lost", None)
    if aim.rows * 1000 <= MOST_ROWS_ADDED:
        yield aim.breakage("every row repeated", [Variant(times=1000)], None)
    for column in _read_columns(aim):
        yield aim.changed(f"every {column.name} NULL", {column.name: "null"}, every_row=True)
        yield from _odd_values(aim, column, aim.read(aim.check.logic).constants, every_row=True)
