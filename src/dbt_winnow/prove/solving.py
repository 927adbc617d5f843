"""Finds a row that meets a condition, by having the engine try likely values in the columns that it reads."""

from dbt_winnow.errors import SqlError
from dbt_winnow.prove import values
from dbt_winnow.prove.copies import ROW, TableCopy
from dbt_winnow.sql.columns_read import read

MOST_COMBINATIONS = 500_000


def solve(copy: TableCopy, condition: str, name: str) -> str | None:
    """A scratch table of one such row, as like a real one as may be. None if none was found."""
    engine = copy.engine
    reading = read(condition, copy.columns, engine.sqlglot_dialect)
    most = max(3, int(MOST_COMBINATIONS ** (1 / max(1, len(reading.columns)))))

    selected, joins, ranks = [f"0 as {ROW}"], [], ["0"]
    for number, column in enumerate(copy.columns):
        own = f"_model.{column.sql}"
        if column not in reading.columns:
            selected.append(f"{own} as {column.sql}")
            continue
        texts = list(dict.fromkeys(values.around(column, reading.constants) + values.ordinary(column)))[: most - 2]
        options = " union all ".join(
            f"select {rank} as _rank, {engine.try_cast(sql, column.type)} as _value"
            for rank, sql in enumerate(["null", *map(engine.literal, texts), "null"])
        )
        rank, value = f"_options_{number}._rank", f"_options_{number}._value"
        joins.append(f"cross join ({options}) as _options_{number}")
        selected.append(f"case when {rank} = 0 then {own} else {value} end as {column.sql}")
        # The row's own value comes first, and NULL is the last resort.
        ranks.append(f"case when {rank} > 0 and {value} is null then 1e6 else {rank} end")

    selected.append(f"{' + '.join(ranks)} as _winnow_rank")
    tried = f"select {', '.join(selected)} from {_model_row(copy)} as _model {' '.join(joins)}"
    listed = ", ".join([ROW, *(column.sql for column in copy.columns)])
    try:
        found = copy.scratch.table(
            name,
            f"select {listed} from ({tried}) as {copy.alias} where {condition} order by _winnow_rank, {listed} limit 1",
        )
    except SqlError:
        return None
    return found if engine.value(f"select count(*) from {found}") else None


def _model_row(copy: TableCopy) -> str:
    if copy.count():
        return f"(select * from {copy.whole} where {ROW} = 1)"
    plainest = [next(map(copy.engine.literal, values.ordinary(column)), "null") for column in copy.columns]
    made_up = (
        f"{copy.engine.try_cast(sql, column.type)} as {column.sql}"
        for sql, column in zip(plainest, copy.columns, strict=True)
    )
    return f"(select {', '.join(made_up)})"
