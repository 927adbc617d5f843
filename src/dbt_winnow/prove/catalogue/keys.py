"""Breakages of keys, and of how rows relate to each other."""

from collections.abc import Iterator

from dbt_winnow.engines import Column
from dbt_winnow.prove import values
from dbt_winnow.prove.aim import Aim
from dbt_winnow.prove.catalogue.cells import a_null
from dbt_winnow.prove.copies import PICK, Breakage, Variant


def _names(columns: list[Column]) -> str:
    return ", ".join(column.name for column in columns)


def _with_values(aim: Aim, columns: list[Column]) -> Aim:
    return aim.within(" and ".join(f"{column.sql} is not null" for column in columns) or "true")


def a_copied_row(aim: Aim) -> Breakage:
    return aim.doubled("a copied row", {})


def a_changed_key(aim: Aim, key: list[Column]) -> Breakage:
    """Every second picked row takes the key of the one before, which leaves the count and the totals as they were."""
    pair = f"partition by floor(({PICK} + 1) / 2) order by {PICK}"
    changes = {column.name: f"first_value({column.sql}) over ({pair})" for column in key}
    return aim.breakage(f"{_names(key)} changed to another row's", [Variant(changes)], 2 * aim.failures_needed)


def _repeats(aim: Aim, key: list[Column]) -> Iterator[Breakage]:
    aim = _with_values(aim, key)
    yield a_copied_row(aim)
    yield a_changed_key(aim, key)


def repeated_value(aim: Aim) -> Iterator[Breakage]:
    return _repeats(aim, aim.columns("column_name"))


def repeated_key(aim: Aim) -> Iterator[Breakage]:
    yield from _repeats(aim, aim.columns("columns"))
    yield a_null(aim, aim.column("columns"))


def second_surrogate(aim: Aim) -> Iterator[Breakage]:
    surrogate = aim.column("surrogate")
    for option in [*values.unusual(aim.engine, surrogate), "null"]:
        yield aim.doubled(f"a second {surrogate.name}", {surrogate.name: option})


def retry(aim: Aim) -> Iterator[Breakage]:
    time, times = aim.column("time"), aim.check.times
    for seconds in (times["within"].total_seconds(), 0):
        yield aim.added("a retry", {time.name: aim.engine.as_time_in(aim.engine.later(times["sql"], seconds), time)})


def overlap(aim: Aim) -> Iterator[Breakage]:
    start, end = aim.column("start"), aim.column("end")
    yield aim.within(f"{end.sql} is null or {start.sql} < {end.sql}").added("an overlap", {})
    yield aim.added("an overlap", {end.name: "null"}, aim.rows + aim.failures_needed + 1)


def _orphans(aim: Aim, key: list[Column]) -> Iterator[Breakage]:
    for column in key:
        yield from aim.set_to(f"an orphan in {_names(key)}", column, values.unusual(aim.engine, column))


def orphan_value(aim: Aim) -> Iterator[Breakage]:
    return _orphans(aim, aim.columns("column_name"))


def orphan(aim: Aim) -> Iterator[Breakage]:
    return _orphans(aim, aim.columns("columns"))
