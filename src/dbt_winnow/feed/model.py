"""A classified model, as the feed's commands read it. All its SQL comes from the package."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from dbt_winnow.contracts import Field
from dbt_winnow.dbt_internals import NodeType, with_ephemerals
from dbt_winnow.discretion import LEFT_OUT
from dbt_winnow.engines import Rows
from dbt_winnow.errors import SqlError, WinnowError
from dbt_winnow.feed.batches import Batch, as_batches, in_order
from dbt_winnow.nodes import Nodes, calls, name_of
from dbt_winnow.package import FeedQueries
from dbt_winnow.project import ProjectOptions, dbt_errors, open_project

MOST_ROWS = 100_000


@dataclass(frozen=True)
class Texts:
    """One input's, by the names of the fields."""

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
            mend = f"Name one of: {', '.join(sorted(known))}." if known else "The project has none."
            raise WinnowError(f"{self.name} is not a model that calls winnow.classify(). {mend}")
        self.contract = nodes.contract_of(self.node)
        # The fields whose values may not be shown.
        self.hidden = [
            field.name
            for field in self.contract.fields
            if not with_sensitive and nodes.sensitive.hides(self.node.unique_id, field.name)
        ]
        # Whether a whole line may not be, which can hold columns that are no fields.
        self.hides_lines = not with_sensitive and nodes.sensitive.touches(self.node.unique_id)
        self._built = nodes.table(self.node).relation
        self._compiled, answers = self._compile([])
        if not answers:
            raise WinnowError(f"{self.name} calls winnow.classify() only under some condition. Take that away.")
        self.queries = FeedQueries(**answers)

    def _compile(self, proposed: list[list[str]]) -> tuple[Any, dict[str, Any]]:
        twin = deepcopy(self.node)
        twin.extra_ctes, twin.extra_ctes_injected = [], False
        with self.nodes.sharing(self.node, {"asked": {"built": self._built, "proposed": proposed}}) as shared:
            compiled = self.nodes.compiler.compile_node(twin, self.nodes.manifest, {}, write=False)
        return compiled, shared.get("answers", {})

    def subquery(self, sql: str, alias: str) -> str:
        """One of `queries`, as what can follow FROM."""
        return f"(\n{with_ephemerals(sql, self._compiled)}\n) as {alias}"

    def read(self, sql: str) -> Rows:
        try:
            return self.engine.query(sql)
        except SqlError as error:
            mend = f"Build it first: dbt build --select +{self.name}"
            raise WinnowError(f"{self.name} cannot be read as its code now is. {mend}\n{error}") from error

    def _about_batches(self, sql: str | None) -> Rows:
        if sql is None:
            mend = "Give its contract `batches`, such as batches: {max_rejected: 0.05}, or give classify() `decisions`."
            raise WinnowError(f"{self.name} does not judge batches. {mend}")
        return self.read(f"select * from {self.subquery(sql, 'answer')}")

    def batches(self) -> list[Batch]:
        """As they were last built."""
        return as_batches(self._about_batches(self.queries.batches))

    def batch_ids(self) -> list[str]:
        """Those that the raw model has now."""
        return in_order({key for (key,) in self._about_batches(self.queries.batch_ids).values})

    def texts(self, ids: Collection[int]) -> dict[int, list[Texts]]:
        """An id has several if the raw model repeats it."""
        found: dict[int, list[Texts]] = {}
        for input_id, *cells in self._with_ids("*", self.subquery(self.queries.texts, "texts"), ids):
            found.setdefault(input_id, []).append(Texts.of(self.contract.fields, cells))
        return found

    def verdicts(self, edits: Sequence[Edit]) -> list[Verdict]:
        """What the next build would say of the edited inputs."""
        literal = self.engine.literal
        proposed = [
            [str(edit.input_id), literal(edit.field), "null" if edit.text is None else literal(edit.text)]
            for edit in edits
        ]
        routed = f"(\n{self._compile(proposed)[0].compiled_code}\n) as routed"
        try:
            rows = self._with_ids("input_id, reject_reason, reject_detail", routed, {edit.input_id for edit in edits})
        except WinnowError:
            # The new texts stand in the query itself, so the engine may quote one without reading a row.
            if any(edit.field in self.hidden for edit in edits):
                raise WinnowError(f"{self.name} cannot judge the corrected rows. {LEFT_OUT}") from None
            raise
        return [Verdict(*row) for row in sorted(rows, key=lambda row: row[0])]

    def _with_ids(self, columns: str, relation: str, ids: Collection[int]) -> list[tuple[Any, ...]]:
        listed = ", ".join(map(str, ids))
        return self.read(f"select {columns} from {relation} where input_id in ({listed})").values if ids else []
