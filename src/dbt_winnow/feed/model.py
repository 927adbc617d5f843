"""A classified model, as the feed's commands read it. All its SQL comes from the package."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from dbt_winnow.core.batches import Batch, as_batches, in_order
from dbt_winnow.core.command_lines import command
from dbt_winnow.core.contracts import Field
from dbt_winnow.core.dbt_internals import NodeType, with_ephemerals
from dbt_winnow.core.engine import Rows
from dbt_winnow.core.errors import SqlError, WinnowError
from dbt_winnow.core.nodes import Nodes, calls, name_of
from dbt_winnow.core.package import FeedQueries
from dbt_winnow.core.pipelines import routing_calls
from dbt_winnow.core.project import ProjectOptions, dbt_errors, open_project
from dbt_winnow.core.redaction import LEFT_OUT

MOST_ROWS = 100_000


@dataclass(frozen=True)
class Texts:
    """The texts of one input, by the names of the fields."""

    original: dict[str, str | None]
    # With its corrections.
    current: dict[str, str | None]

    @classmethod
    def of(cls, fields: Sequence[Field], cells: Sequence[str | None]) -> "Texts":
        names = [field.name for field in fields]
        return cls(dict(zip(names, cells[::2], strict=True)), dict(zip(names, cells[1::2], strict=True)))


@dataclass(frozen=True)
class Edit:
    input_id: int
    field: str
    text: str | None
    of: Texts

    @property
    def cell(self) -> tuple[int, str]:
        return self.input_id, self.field.lower()


@dataclass(frozen=True)
class Verdict:
    input_id: int
    reason: str | None
    detail: str | None


@contextmanager
def open_feed(options: ProjectOptions, model: str, *, with_sensitive: bool = False) -> Iterator["Feed"]:
    with open_project(options) as project, dbt_errors(f"compile {model}"):
        yield Feed(Nodes(project), model, with_sensitive=with_sensitive)


class Feed:
    def __init__(self, nodes: Nodes, model: str, *, with_sensitive: bool) -> None:
        self.nodes, self.engine, self.node = nodes, nodes.project.engine, nodes.find(model)
        self.name = name_of(self.node)
        if not calls(self.node, "classify"):
            known = [name_of(node) for node in nodes.of_type(NodeType.Model) if calls(node, "classify")]
            hint = f"Name one of: {', '.join(sorted(known))}." if known else "The project has none."
            raise WinnowError(f"{self.name} is not a model that calls winnow.classify(). {hint}")
        self.contract = nodes.contract_of(self.node)
        # The fields whose values may not be shown.
        self.hidden = [
            field.name
            for field in self.contract.fields
            if not with_sensitive and nodes.sensitive.hides(self.node.unique_id, field.name)
        ]
        # Whether a whole line may not be, which can hold columns that are no fields.
        self.hides_lines = not with_sensitive and nodes.sensitive.touches(self.node.unique_id)
        made = [call for call in routing_calls(nodes, self.node) if call.macro == "classify"]
        if not made:
            raise WinnowError(f"{self.name} calls winnow.classify() only under some condition. Take that away.")
        self._call, self._compiled = made[0], nodes.compiled(self.node)
        self.queries = self._queries([])

    def _queries(self, edits: Sequence[Edit]) -> FeedQueries:
        literal = self.engine.literal
        proposed = [
            [str(edit.input_id), literal(edit.field), "null" if edit.text is None else literal(edit.text)]
            for edit in edits
        ]
        return self._call.package.feed_queries(self._call.arguments, proposed)

    def subquery(self, sql: str, alias: str) -> str:
        """Returns one of `queries`, as what can follow FROM."""
        return f"(\n{with_ephemerals(sql, self._compiled)}\n) as {alias}"

    def read(self, sql: str) -> Rows:
        try:
            return self.engine.query(sql)
        except SqlError as error:
            hint = f"Build it first: {command('dbt', 'build', '--select', f'+{self.name}')}"
            raise WinnowError(f"{self.name} cannot be read as its code now is. {hint}\n{error}") from error

    def _about_batches(self, sql: str | None) -> Rows:
        if sql is None:
            hint = "Give its contract `batches`, such as batches: {max_rejected: 0.05}, or give classify() `decisions`."
            raise WinnowError(f"{self.name} does not judge batches. {hint}")
        return self.read(f"select * from {self.subquery(sql, 'answer')}")

    def batches(self) -> list[Batch]:
        """Returns the batches as they were last built."""
        return as_batches(self._about_batches(self.queries.batches))

    def mended(self) -> dict[str, int]:
        """Returns how many faulty rows of each held batch have been mended since the build."""
        return dict(self._about_batches(self.queries.mended).values) if self.queries.mended else {}

    def deliveries(self) -> dict[str, dict[str, str | None]]:
        """Returns the checksum and file of each batch that the next build would judge, the oldest first."""
        rows = self._about_batches(self.queries.batch_ids).values
        found = {key: {"checksum": checksum, "file": file} for key, checksum, file in rows}
        return {key: found[key] for key in in_order(found)}

    def texts(self, ids: Collection[int]) -> dict[int, list[Texts]]:
        """An id has several if the raw model repeats it."""
        found: dict[int, list[Texts]] = {}
        for input_id, *cells in self._with_ids("*", self.subquery(self.queries.texts, "texts"), ids):
            found.setdefault(input_id, []).append(Texts.of(self.contract.fields, cells))
        return found

    def verdicts(self, edits: Sequence[Edit]) -> list[Verdict]:
        """Returns what the next build would say of the edited inputs."""
        routed = self.subquery(str(self._queries(edits).verdicts), "routed")
        try:
            rows = self._with_ids("input_id, reject_reason, reject_detail", routed, {edit.input_id for edit in edits})
        except WinnowError:
            # The new texts stand in the query itself, so the engine may quote one without reading a row.
            if any(edit.field in self.hidden for edit in edits):
                raise WinnowError(f"{self.name} cannot judge the corrected rows. {LEFT_OUT}") from None
            raise
        return [Verdict(*row) for row in sorted(rows, key=lambda row: row[0])]

    def contents(self, edits: Sequence[Edit]) -> dict[int, dict[str, str | None]]:
        """Returns what names each edited row apart from its id. A source with no batches has nothing of the kind."""
        query = self._queries([replace(edit, text="") for edit in edits]).contents
        rows = self.read(f"select * from {self.subquery(query, 'contents')}").values if query else []
        return {row[0]: dict(zip(("fingerprint", "file", "checksum"), row[1:], strict=True)) for row in rows}

    def _with_ids(self, columns: str, relation: str, ids: Collection[int]) -> list[tuple[Any, ...]]:
        listed = ", ".join(map(str, ids))
        return self.read(f"select {columns} from {relation} where input_id in ({listed})").values if ids else []
