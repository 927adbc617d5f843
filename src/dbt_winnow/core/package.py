"""All that the command asks of the dbt package. Its other half is macros/command/interface.sql."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import msgspec

from dbt_winnow.core.contracts import Contract
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.core.sensitive import Sensitive
from dbt_winnow.core.vocabulary import Vocabulary

VERSION = 9
# A node as it stands in dbt's `graph`, or in a manifest.json.
GraphNode = Mapping[str, Any]


@dataclass(frozen=True)
class Descriptor:
    """What Python needs of a check's descriptor. docs/own-checks.md explains each key."""

    counts: str = "results"
    reads: tuple[str, ...] = ()
    breakages: tuple[str, ...] = ("any",)
    chart: str = "rows"


@dataclass(frozen=True)
class Described:
    """A test, or a member of a suite."""

    model: str | None
    suite: str | None
    name: str
    test: str
    family: str
    grain: str
    severity: str
    owner: str | None
    descriptor: Descriptor
    # For the package, and for its `arguments` and `others`. None for a test whose query the package does not plan.
    request: Any = field(repr=False)


@dataclass(frozen=True)
class ProofPlan:
    described: Described
    # With the defaults filled in, and each table as its node's id.
    arguments: Mapping[str, Any]
    times: Mapping[str, Any]
    # A member's own query.
    sql: str | None
    # For a comparison: a query that counts the failures in which its two sides differ.
    differences: str | None


@dataclass(frozen=True)
class Member:
    """A member of a struct."""

    name: str
    sql: str
    column: str
    # SQL for that column with another value in the member's place. None where the other members are not known.
    rebuilt: str | None


@dataclass(frozen=True)
class FeedQueries:
    """What a classified model answers, in macros/command/feed.sql. None is for a feature that is off."""

    # Each input's `_original_N` and `_current_N` text of the Nth field.
    texts: str
    # The built table, with every column of the wide form, and a condition on it.
    built: str
    is_mendable: str
    # Each batch's key, with its delivery's checksum and file.
    batch_ids: str | None
    batches: str | None
    # Each held batch's key, and how many of its faulty rows were mended since the build.
    mended: str | None
    # The input_id, fingerprint, file and checksum of the rows that the proposed corrections are about.
    contents: str | None
    # Each input's verdict under the proposed corrections.
    verdicts: str | None


class Package:
    """Its macros, in the context of one node."""

    def __init__(self, context: Any) -> None:
        macros = context["winnow"]
        self._entries: Any = macros["_interface"]() if "_interface" in macros else None
        if not isinstance(self._entries, dict) or self._entries["version"] != VERSION:
            raise WinnowError("The winnow command and the dbt package differ in version. Upgrade both to one release.")

    def _call(self, entry: str, *arguments: Any) -> Any:
        return self._entries[entry](*arguments)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return msgspec.convert(self._call("vocabulary"), Vocabulary)

    def families(self) -> list[str]:
        return list(self._call("families"))

    def owner(self, node: GraphNode) -> str | None:
        return self._call("owner", node) or None

    def written_contract(self, node: GraphNode) -> object:
        """Returns the contract as its YAML has it, or None."""
        return self._call("written_contract", node)

    def contract(self, classified: GraphNode) -> Contract:
        return Contract.of(self._call("contract", classified))

    def drafted_contract(self, written: Mapping[str, Any]) -> Contract:
        """Reads a contract that no model has yet."""
        return Contract.of(self._call("drafted_contract", written))

    def needs_compact(self, written: Mapping[str, Any]) -> bool:
        """Returns whether a row of this contract's plain classified table could be too big for the engine."""
        return bool(self._call("needs_compact", self._call("drafted_contract", written)))

    def can_be_incremental(self, written: Mapping[str, Any]) -> bool:
        return bool(self._call("can_be_incremental", self._call("drafted_contract", written)))

    def column_types(self, relation: str) -> dict[str, str]:
        return dict(self._call("column_types", relation))

    def texts(self, relation: str) -> dict[str, str]:
        """Returns SQL for each column, by its name, as the text that `stage` makes of it."""
        return dict(self._call("texts", relation))

    def classification(self, written: Mapping[str, Any], relation: str, types: Mapping[str, str]) -> str:
        """Returns the query that `classify` would give for this contract, over a relation with these columns."""
        return str(self._call("classification", written, relation, types))

    def routed_columns(self, macro: str, classified: GraphNode, raw: GraphNode, landed: Sequence[str]) -> list[str]:
        """Returns the columns that a routing macro gives, if `raw` stages a table with the columns `landed`."""
        return list(self._call("routed_columns", macro, classified, raw, list(landed)))

    def node_id(self, relation: Any) -> str:
        """Returns the id of the parent that a ref() or source() of the context's own node stands for, or no text."""
        return str(self._call("node_id", relation))

    def feed_queries(self, arguments: Mapping[str, Any], proposed: Sequence[Sequence[str]]) -> FeedQueries:
        """Returns the queries of the context's own model, which gives these arguments to classify()."""
        return FeedQueries(**self._call("feed_queries", arguments, proposed))

    def limit_trials(
        self, arguments: Mapping[str, Any], before: Sequence[int], copied: int, next_id: int
    ) -> dict[str, dict[str, str]]:
        """Returns a query of a broken batch's status, for each limit of the context's own model and each breakage."""
        return dict(self._call("limit_trials", arguments, list(before), copied, next_id))

    def empty_deliveries(self, arguments: Mapping[str, Any]) -> str | None:
        """Returns a query of the id, file, status and problem of the context's own model's batches with no rows."""
        return self._call("empty_deliveries", arguments) or None

    def verdicts(self, classified: str, columns: Sequence[str], fields: Sequence[str]) -> str:
        """Returns a classified relation that has these columns, compact or not, as one with verdicts and the fields'
        texts.
        """
        return str(self._call("verdicts", classified, columns, [{"name": name} for name in fields]))

    def batches(self, classified: str, columns: Sequence[str], node: GraphNode | None) -> str:
        """Returns what `winnow.batches()` gives of a relation that has these columns, and may be that node's table."""
        return str(self._call("batches", classified, columns, node))

    def builds_listed_columns(self) -> bool:
        return bool(self._call("builds_listed_columns"))

    def checks(self, test: GraphNode, rendered: Mapping[str, Any] | None = None) -> list[Described]:
        return list(map(_described, self._call("checks", test, rendered)))

    def proof_plans(self, rendered: Mapping[str, Any]) -> list[ProofPlan]:
        """Returns the plans of the context's own test, given its arguments. There are none if it is no check."""
        return [
            ProofPlan(_described(one), one["arguments"], one["times"], one["sql"], one["differences"])
            for one in self._call("proof_plan", rendered)
        ]

    def pass_guards(self) -> None:
        """Stops as the pre-hook would, once the context's own classified model has been rendered."""
        self._call("pass_guards")

    def member(self, relation: str, name: str, value: str) -> Member | None:
        """Returns the member that a name such as address.city stands for in a stored table.

        `value` is SQL to put there.
        """
        found = self._call("member", relation, name, value)
        return Member(**found) if found else None

    def evidence(self, model: Any, check: Described, as_of: str, most_rows: int) -> str:
        """Returns a query of what a check of the context's own test sees."""
        return str(self._call("evidence", model, check.request, as_of, most_rows))

    def sensitive(self, earlier: Sequence[GraphNode] = ()) -> Sensitive:
        """What the `earlier` states of some nodes marked counts too."""
        keys = self._call("sensitive_names", list(earlier))
        return Sensitive(keys, cache(lambda name: self._call("name_keys", [name])))

    def hidden_error(self) -> str:
        """Returns what stands in place of an error that may quote a sensitive value."""
        return str(self._call("hidden_error"))

    def history(self) -> Any:
        """Returns the relation of the history table, which may not exist."""
        return self._call("history")["relation"]

    def history_obstacle(self) -> str | None:
        """Returns why the table that is there cannot be read."""
        return self._call("history_obstacle", self._call("history"), self.history()) or None


def _described(check: Mapping[str, Any]) -> Described:
    request = check["request"]
    try:
        descriptor = msgspec.convert(request["descriptor"], Descriptor)
    except msgspec.ValidationError:
        # The test itself refuses such a descriptor, in better words.
        descriptor = Descriptor()
    labels = {name: check[name] for name in ("model", "suite", "name", "test", "family", "grain", "severity", "owner")}
    return Described(**labels, descriptor=descriptor, request=request if request["descriptor"]["query"] else None)
