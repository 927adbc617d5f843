"""The table of what each destination has been told. It is only added to, which every engine can do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from dbt_winnow.errors import WinnowError
from dbt_winnow.nodes import Nodes
from dbt_winnow.notify.facts import Fact, Status
from dbt_winnow.terminal import printable

# docs/notify.md describes the table. A change to its columns needs a new format and a migration.
FORMAT = 1
TABLE = "winnow_notified"
_COLUMNS = {
    "format_version": "bigint",
    "message_number": "bigint",
    "sent_at": "timestamp",
    **dict.fromkeys(["project", "target_name", "destination", "subject", "name", "status"], "text"),
    "run_at": "timestamp",
    "delivery": "text",
}


@dataclass(frozen=True)
class Told:
    """Of one destination, by subject."""

    # The last that it heard.
    heard: dict[str, Fact] = field(default_factory=dict)
    # The last that was meant for it, whether or not that arrived.
    meant: dict[str, Fact] = field(default_factory=dict)


class Record:
    def __init__(self, nodes: Nodes) -> None:
        self._engine, self._schema = nodes.project.engine, nodes.package.history().schema
        self._project, self._target = nodes.project.config.project_name, nodes.project.config.target_name
        self._relation = self._engine.relation(self._schema, TABLE)
        self._exists = self._engine.has_table(self._schema, TABLE)
        self._last_number = self._read_last_number() if self._exists else 0

    def _read_last_number(self) -> int:
        names, version = self._engine.quoted_names(self._relation), None
        if "format_version" in names:
            version = self._engine.value(f"select max(format_version) from {self._relation}")
        if isinstance(version, int) and version > FORMAT:
            raise WinnowError(f"{self._relation} is in a newer format. Upgrade winnow.")
        if not names.keys() >= _COLUMNS.keys():
            raise WinnowError(
                f"{self._relation} is not winnow's table. Rename it, or set the var `winnow_history_schema`."
            )
        return int(self._engine.value(f"select max(message_number) from {self._relation}") or 0)

    def told(self, destination: str) -> Told:
        """Messages go by number, since machines' clocks differ."""
        told, literal = Told(), self._engine.literal
        if not self._exists:
            return told
        rows = self._engine.run(f"""
            with ranked as (
                select subject, name, status, run_at, delivery, message_number,
                    row_number() over (partition by subject, delivery order by message_number desc) as newness
                from {self._relation}
                where project = {literal(self._project)} and target_name = {literal(self._target)}
                    and destination = {literal(destination)}
            )
            select subject, name, status, run_at, delivery from ranked where newness = 1
            order by message_number, subject""")
        for subject, name, status, run_at, delivery in rows:
            told.meant[subject] = Fact(subject, name, Status(status), run_at=run_at)
            if delivery == "done":
                told.heard[subject] = told.meant[subject]
        return told

    def add(self, destination: str, news: Sequence[Fact], *, is_delivered: bool) -> None:
        """In one statement, so that a message is recorded whole or not at all."""
        if not self._exists:
            self._engine.ensure_table(self._schema, TABLE, _COLUMNS)
            self._exists = True
        self._last_number += 1
        shared = FORMAT, self._last_number, datetime.now(UTC).replace(tzinfo=None), self._project, self._target
        delivery = "done" if is_delivered else "failed"
        rows = (
            self._row(*shared, destination, fact.subject, printable(fact.name), fact.status, fact.run_at, delivery)
            for fact in news
        )
        names = ", ".join(map(self._engine.made, _COLUMNS))
        self._engine.run(f"insert into {self._relation} ({names}) values {', '.join(rows)}")

    def _row(self, *values: object) -> str:
        typed = zip(values, _COLUMNS.values(), strict=True)
        constants = ("null" if value is None else self._engine.constant(value, kind) for value, kind in typed)
        return f"({', '.join(constants)})"
