"""Breakages of times, and of the period that a check judges."""

from collections.abc import Iterator

from dbt_winnow.prove import values
from dbt_winnow.prove.aim import MOST_ROWS_ADDED, Aim
from dbt_winnow.prove.copies import Breakage, Variant


def judged(aim: Aim) -> Aim:
    return aim.within(aim.check.times.get("judged", "true"))


def lost_period(aim: Aim) -> Iterator[Breakage]:
    yield judged(aim).lost("a lost period", None)
    if aim.failures_needed > 1:
        yield aim.changed("every period lost", {aim.column("column_name").name: "null"}, every_row=True)


def stale(aim: Aim) -> Iterator[Breakage]:
    column, times = aim.column("column_name"), aim.check.times
    oldest = values.timestamp(aim.engine, times["as_of"] - times["within"])
    recent = aim.within(f"{times['sql']} >= {aim.engine.later(oldest, -values.DAY)}")
    return recent.set_to(
        f"a stale {column.name}", column, values.times_past(aim.engine, oldest, -1, column), every_row=True
    )


def past_cutoff(aim: Aim) -> Iterator[Breakage]:
    column, times = aim.column("column_name"), aim.check.times
    cutoff = values.timestamp(aim.engine, times.get("cutoff", times["as_of"]))
    return aim.set_to(
        f"{column.name} at the cutoff", column, values.times_past(aim.engine, cutoff, 1, column, inclusive=True)
    )


def late(aim: Aim) -> Iterator[Breakage]:
    load, event = aim.column("load_time"), aim.check.times["sql"]
    deadline = aim.engine.later(event, aim.check.times["within"].total_seconds())
    yield from aim.set_to("a late load", load, values.times_past(aim.engine, deadline, 1, load))
    yield from aim.set_to("a load before its event", load, values.times_past(aim.engine, event, -1, load))


def shifted_mean(aim: Aim) -> Iterator[Breakage]:
    column = aim.column("column_name")
    number = f"try_cast({column.sql} as double)"
    extent, size = (
        float(str(found or 0))
        for found in aim.copy.ask(f"max({number}) - min({number}), max(abs({number}))", aim.scope)
    )
    # Neither the deviation nor the present gap can exceed the extent, so the last shift is always enough.
    enough = (float(aim.args["k"]) + 1) * extent + max(1, size * 1e-6)
    shifts = [sign * max(1, round(enough / part)) for part in (16, 4, 0.9) for sign in (1, -1)]
    return judged(aim).set_to(
        f"a shifted mean of {column.name}", column, [f"{number} + {shift}" for shift in shifts], every_row=True
    )


def more_nulls(aim: Aim) -> Iterator[Breakage]:
    column = aim.column("column_name")
    filled = judged(aim).within(f"{column.sql} is not null")
    for count in (filled.rows // 4 + 1, None):
        yield filled.breakage(f"more NULLs in {column.name}", [Variant({column.name: "null"})], count)


def changed_volume(aim: Aim) -> Iterator[Breakage]:
    period = judged(aim)
    for times in (2, 10, 1000):
        if period.rows * times <= MOST_ROWS_ADDED:
            yield period.breakage("a changed volume", [Variant(times=times)], None)
    yield period.lost("a lost period", None)


def changed_mix(aim: Aim) -> Iterator[Breakage]:
    column = aim.column("column_name")
    options = [f"(select {pick}({column.sql}) from {aim.copy.whole})" for pick in ("min", "max")]
    return judged(aim).set_to(
        f"a changed mix of {column.name}",
        column,
        [*options, *values.unusual(aim.engine, column), "null"],
        every_row=True,
    )
