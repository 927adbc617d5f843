"""Breakages of one value."""

from collections.abc import Iterator

from dbt_winnow.engines import Column, Kind
from dbt_winnow.prove import values
from dbt_winnow.prove.aim import Aim
from dbt_winnow.prove.copies import PICK, Breakage

_BOUNDS = {"min": (-1, False), "above": (-1, True), "max": (1, False), "below": (1, True)}
_LONGEST_TEXT = 10_000_000


def a_null(aim: Aim, column: Column) -> Breakage:
    return aim.changed(f"a NULL in {column.name}", {column.name: "null"})


def a_blank(aim: Aim, column: Column) -> Breakage:
    return aim.changed(f"a blank in {column.name}", {column.name: "' '"})


def null(aim: Aim) -> Iterator[Breakage]:
    return (a_null(aim, column) for column in aim.columns("column_name"))


def missing(aim: Aim) -> Iterator[Breakage]:
    for column in aim.columns("columns"):
        yield a_null(aim, column)
        if column.kind is Kind.TEXT and aim.args["blank_is_missing"]:
            yield a_blank(aim, column)


def past_bound(aim: Aim) -> Iterator[Breakage]:
    column = aim.column("column_name")
    for key, (direction, inclusive) in _BOUNDS.items():
        if aim.args[key] is None:
            continue
        if key in aim.check.times:
            bound = values.timestamp(aim.engine, aim.check.times[key])
            options = values.times_past(aim.engine, bound, direction, column, inclusive=inclusive)
        elif (number := values.as_number(aim.args[key])) is not None:
            options = list(map(aim.engine.literal, values.numbers_past(number, direction, column, inclusive=inclusive)))
        else:
            text = str(aim.args[key])
            options = list(
                map(
                    aim.engine.literal,
                    [text if inclusive else text + "~" if direction > 0 else text[:-1], *column.samples],
                )
            )
        yield from aim.set_to(f"{column.name} just past its {key} of {aim.args[key]}", column, options)


def outside_set(aim: Aim) -> Iterator[Breakage]:
    for column in aim.columns("column_name"):
        forbidden = [aim.engine.literal(str(value)) for value in aim.listed("forbidden")]
        allowed = [number for value in aim.listed("values") if (number := values.as_number(value)) is not None]
        beside = [f"{max(allowed):f} + {PICK}", f"{min(allowed):f} - {PICK}"] if allowed and column.is_number else []
        name = f"a forbidden {column.name}" if forbidden else f"{column.name} outside its set"
        yield from aim.set_to(name, column, forbidden or beside + values.unusual(aim.engine, column))


def off_pattern(aim: Aim) -> Iterator[Breakage]:
    column, args = aim.column("column_name"), aim.args
    if args["pattern"] is not None:
        texts = map(aim.engine.literal, ["", " ", "a", "0", "a\nb"])
        yield from aim.set_to(
            f"{column.name} off its pattern",
            column,
            [f"concat({column.sql}, '~')", *values.unusual(aim.engine, column), *texts],
        )
    for key, name, change in [("min_length", "short", -1), ("max_length", "long", 1)]:
        if args[key] is not None and 0 <= int(args[key]) + change <= _LONGEST_TEXT:
            yield aim.changed(
                f"{column.name} a character too {name}", {column.name: f"repeat('1', {int(args[key]) + change})"}
            )


def unconvertible(aim: Aim) -> Iterator[Breakage]:
    column = aim.column("column_name")
    options = [*values.unusual(aim.engine, column), "'NaN'", "'infinity'", "'2026-01-02 03:04:05'"]
    return aim.set_to(f"text in {column.name} that does not convert", column, options)
