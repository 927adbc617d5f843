"""Lands a new pipeline's first files: all of them, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dbt_winnow.errors import SqlError, WinnowError
from dbt_winnow.load.ledger import HEADERS, LOADS
from dbt_winnow.load.loader import Attempt, Loader
from dbt_winnow.terminal import ShowProgress


@contextmanager
def landed(loader: Loader, files: Sequence[Path], report: ShowProgress) -> Iterator[list[Attempt]]:
    """The rows and their records are taken out again unless the block ends well."""
    engine, schema, table = loader.engine, loader.schema, loader.table
    if engine.has_table(schema, table):
        mend = f"Choose another --name, or start from that table with --source {schema}.{table}."
        raise WinnowError(f"The name is taken: the table {schema}.{table} is there already. {mend}")
    had_schema = engine.has_schema(schema)
    # A table of this name may have been dropped. Its records stay, since they keep ids from being given out twice.
    records = {
        name: engine.value(
            f"select coalesce(max(batch_id), 0) from {engine.relation(schema, name)} where {_own(loader)}"
        )
        if engine.has_table(schema, name)
        else None
        for name in (LOADS, HEADERS)
    }
    try:
        attempts: list[Attempt] = []
        for done, path in enumerate(files):

            def progress(share: float, done: int = done, path: Path = path) -> None:
                report(f"Loading {path}", done + share, len(files))

            attempts += loader.load(path, progress)
        if refused := [f"{one.name}: {one.result}" for one in attempts if isinstance(one.result, WinnowError)]:
            raise WinnowError("\n".join([f"{len(refused)} of {len(attempts)} files do not load.", *refused]))
        yield attempts
    except BaseException:
        _take_back(loader, records, had_schema=had_schema)
        raise


def _own(loader: Loader) -> str:
    return f"table_name = {loader.engine.literal(loader.engine.table_key(loader.table))}"


def _take_back(loader: Loader, records: dict[str, int | None], *, had_schema: bool) -> None:
    """`records` has the table's last batch in each table of records that was there."""
    engine, schema = loader.engine, loader.schema
    if engine.has_table(schema, loader.table):
        engine.run(f"drop table {engine.relation(schema, loader.table)}")
    for name in [name for name in records if engine.has_table(schema, name)]:
        relation = engine.relation(schema, name)
        if records[name] is None and not engine.value(f"select count(*) from {relation} where not {_own(loader)}"):
            engine.run(f"drop table {relation}")
            continue
        # Where rows cannot be deleted, they only make the next load's ids start higher.
        with suppress(SqlError):
            engine.run(f"delete from {relation} where {_own(loader)} and batch_id > {records[name] or 0}")
    if not had_schema and not engine.tables_in(schema):
        engine.drop_schema(schema)
