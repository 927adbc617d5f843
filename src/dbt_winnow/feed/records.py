"""The tables of decisions and corrections. A source is made and added to. For any other, the rows are printed."""

import csv
import getpass
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from dbt_winnow.dbt_internals import NodeType
from dbt_winnow.engines import Column, Kind
from dbt_winnow.errors import SqlError, WinnowError
from dbt_winnow.feed.model import Feed
from dbt_winnow.nodes import name_of
from dbt_winnow.pipelines import record_node
from dbt_winnow.terminal import say

FORMAT = 1


@dataclass(frozen=True)
class Layout:
    argument: str
    # Its own columns with their contract types, before those that say who and when.
    columns: Mapping[str, str]
    verb: str

    @property
    def time(self) -> str:
        return f"{self.verb}_at"

    @property
    def all_columns(self) -> dict[str, str]:
        shared = {self.time: "timestamp", f"{self.verb}_by": "text", "note": "text", "format_version": "bigint"}
        return {**self.columns, **shared}


def decisions(id_type: str) -> Layout:
    return Layout("decisions", {"batch_id": id_type, "decision": "text"}, "decided")


CORRECTIONS = Layout(
    "corrections",
    {"input_id": "bigint", **dict.fromkeys(["field", "corrected_text", "original_text", "file_checksum"], "text")},
    "corrected",
)


class Records:
    def __init__(self, feed: Feed, layout: Layout) -> None:
        self._engine, self._layout = feed.engine, layout
        self._node = record_node(feed.nodes, feed.node, layout.argument)
        if self._node is None:
            raise WinnowError(
                f"{feed.name} reads no {layout.argument}. Declare a source for them, which need not exist yet, and give"
                f" it to classify(): {layout.argument}=source('landing', 'sales_{layout.argument}')"
            )
        self.name, self._relation = name_of(self._node), feed.nodes.table(self._node).relation
        self.columns = self._read_columns()
        # A source may also stand for a file.
        is_table = self._relation.rstrip('"`').lower().endswith(self._node.identifier.lower())
        self.is_writable = self._node.resource_type == NodeType.Source and is_table

    def _read_columns(self) -> dict[str, Column]:
        """There are none if it is absent."""
        try:
            return {column.name.lower(): column for column in self._engine.columns(self._relation)}
        except SqlError:
            return {}

    def lacks(self, column: str) -> bool:
        return bool(self.columns) and column not in self.columns

    def has_row_with(self, column: str, text: str) -> bool:
        condition = f"{self.columns[column].sql} = {self._engine.literal(text)}" if column in self.columns else None
        return bool(condition and self._engine.run(f"select 1 from {self._relation} where {condition} limit 1"))

    def add(self, rows: Sequence[Mapping[str, Any]], note: str | None) -> None:
        layout = self._layout
        stamp = {layout.time: self._next_time(), f"{layout.verb}_by": _user(), "note": note, "format_version": FORMAT}
        stamped = [{**row, **stamp} for row in rows]
        if self.is_writable:
            self._insert(stamped)
        else:
            self._print(stamped)

    def _highest(self, column: str) -> Any:
        return self._engine.value(f"select max({self.columns[column].sql}) from {self._relation}")

    def _next_time(self) -> datetime:
        """Later than every row's, even if another machine's clock was ahead."""
        now, column = datetime.now(UTC).replace(tzinfo=None), self.columns.get(self._layout.time)
        latest = self._highest(self._layout.time) if column and column.is_time else None
        if not isinstance(latest, datetime):
            return now
        latest = latest.astimezone(UTC).replace(tzinfo=None) if latest.tzinfo else latest
        return now if now > latest else latest + timedelta(seconds=1)

    def _insert(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if not self.columns:
            self._make()
        if "format_version" in self.columns and int(self._highest("format_version") or 0) > FORMAT:
            raise WinnowError(f"{self.name} is in a newer format. Upgrade winnow.")
        columns = {name: self.columns[name] for name in rows[0] if name in self.columns}
        values = [", ".join(self._constant(row[name], name, one) for name, one in columns.items()) for row in rows]
        names = ", ".join(column.sql for column in columns.values())
        self._engine.run(f"insert into {self._relation} ({names}) values ({'), ('.join(values)})")

    def _make(self) -> None:
        database = self._engine.database
        if database and self._engine.table_key(self._node.database) != self._engine.table_key(database):
            raise WinnowError(f"{self.name} is not in the target's database, so it cannot be made. Move the source.")
        self._engine.ensure_table(self._node.schema, self._node.identifier, self._layout.all_columns)
        self.columns = {column.name.lower(): column for column in self._engine.columns(self._relation)}

    def _constant(self, value: object, name: str, column: Column) -> str:
        if value is None:
            return "null"
        if column.kind is Kind.TEXT:
            return self._engine.literal(str(value))
        if isinstance(value, datetime) and column.kind in (Kind.TIMESTAMP, Kind.INSTANT):
            return self._engine.as_time_in(self._engine.constant(value, "timestamp"), column)
        type_name = self._layout.all_columns[name]
        if type_name == "bigint" and column.is_number:
            return str(value)
        raise WinnowError(f"{self.name} holds {name} as {column.type}, which could alter it. Make it {type_name}.")

    def _print(self, rows: Sequence[Mapping[str, Any]]) -> None:
        names = list(self.columns) or [name for name in rows[0] if name not in ("file_checksum", "format_version")]
        lines = io.StringIO()
        csv.writer(lines, lineterminator="\n").writerows([names, *([row.get(name) for name in names] for row in rows)])
        kind = "file" if self._node.resource_type == NodeType.Source else self._node.resource_type
        say(f"{self.name} is a {kind}, so nothing was written. Add these rows to it, and build:\n\n{lines.getvalue()}")


def _user() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        # A container may run under an id that has no name.
        return None
