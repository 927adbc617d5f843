"""A schema for copies, which is the only place that a proof writes to."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from dbt_winnow.engines import Engine
from dbt_winnow.errors import SqlError, WinnowError

_NAME = re.compile(r"winnow_scratch_[0-9a-f]{16}")
_MARKER = "_winnow_scratch"


@dataclass(frozen=True)
class Scratch:
    engine: Engine
    schema: str

    def relation(self, name: str) -> str:
        return self.engine.relation(self.schema, name)

    def table(self, name: str, query: str) -> str:
        self.engine.create_table(self.relation(name), query)
        return self.relation(name)

    def view(self, name: str, query: str) -> str:
        self.engine.create_view(self.relation(name), query)
        return self.relation(name)


@contextmanager
def scratch_schema(engine: Engine) -> Iterator[Scratch]:
    """A new schema that is dropped afterwards. Those that killed runs left behind are dropped first."""
    schema = f"winnow_scratch_{secrets.token_hex(8)}"
    try:
        _make(engine, schema)
        yield Scratch(engine, schema)
    finally:
        # If it cannot be dropped now, the next run drops it.
        with suppress(SqlError):
            engine.drop_schema(schema)


def _make(engine: Engine, schema: str) -> None:
    try:
        for leftover in engine.schemas_holding(_MARKER):
            if _is_ours(engine, leftover):
                engine.drop_schema(leftover)
        engine.create_schema_with(schema, _MARKER, f"select {engine.literal(schema)} as made_for")
    except SqlError as error:
        raise WinnowError(f"Could not make a scratch schema. Use a target that may create schemas. {error}") from error


def _is_ours(engine: Engine, schema: str) -> bool:
    """A name is no proof, and nor is a marker that was copied from another schema."""
    return bool(_NAME.fullmatch(schema)) and engine.run(f"select * from {engine.relation(schema, _MARKER)}") == [
        (schema,)
    ]
