"""One load at a time into a table. The lock is a table too, since only one process can make it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dbt_winnow.engines import StagedEngine
from dbt_winnow.errors import SqlError, WinnowError
from dbt_winnow.processes import is_gone, new_owner

_HELD_BY = "held_by_"


@contextmanager
def locked(engine: StagedEngine, schema: str, subject: str) -> Iterator[None]:
    lock = engine.relation(schema, f"winnow_lock_{hashlib.sha256(subject.encode()).hexdigest()[:16]}")
    holder = _holder(engine, lock)
    if holder and is_gone(holder):
        # Under a lock of its own, or two loads could each drop it, the second after the first had taken it.
        with locked(engine, schema, holder):
            if _holder(engine, lock) == holder:
                engine.drop_table(lock)
    try:
        # The holder is the column's name, so that the lock never exists without one.
        engine.claim_table(lock, {_HELD_BY + new_owner(): "bigint"})
    except SqlError as error:
        if not _holder(engine, lock):
            raise
        mend = f"If no load is running, drop the table {lock}."
        raise WinnowError(f"Another load is writing to this table, so wait for that to end. {mend}") from error
    try:
        yield
    finally:
        with suppress(SqlError):
            engine.drop_table(lock)


def _holder(engine: StagedEngine, lock: str) -> str | None:
    try:
        return engine.columns(lock)[0].name.removeprefix(_HELD_BY)
    except SqlError:
        return None
