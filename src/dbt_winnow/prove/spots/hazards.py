"""The faults that suit a table, each with a check that would catch it. What it holds today is no fault."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from dbt_winnow.contracts import Field
from dbt_winnow.dbt_internals import DbtBaseException
from dbt_winnow.engines import Column, Kind
from dbt_winnow.errors import SqlError
from dbt_winnow.nodes import Table
from dbt_winnow.prove import values
from dbt_winnow.prove.catalogue.cells import a_blank, a_null
from dbt_winnow.prove.catalogue.keys import a_changed_key, a_copied_row
from dbt_winnow.prove.catalogue.tables import a_lost_row, a_retyped_column, offsetting_amounts
from dbt_winnow.prove.copies import Breakage
from dbt_winnow.prove.spots.faults import Fault, suggest
from dbt_winnow.prove.spots.meanings import Meaning
from dbt_winnow.prove.spots.roles import Role, reference_to
from dbt_winnow.prove.target import Target
from dbt_winnow.prove.views import Views

_ADDED_BY_ROUTING = ("input_id", "warnings")
_FAR = "2100-01-01"


@dataclass(frozen=True)
class Hazard:
    """`alternatives` are ways to make it, of which the first that the table can hold is used."""

    fault: Fault
    column: Column | None
    alternatives: list[Breakage]
    suggestion: str


class Hazards:
    def __init__(self, target: Target, role: Role | None, views: Views) -> None:
        self._target, self._copy, self._role, self._views = target, target.copy, role, views
        self._node = self._copy.nodes.node(self._copy.table.id)
        self._contract = role.contract if role else None

    def __iter__(self) -> Iterator[Hazard]:
        """For each column, the worst first."""
        yield from self._of_types()
        if not self._target.rows:
            return
        yield from self._of_rows()
        if self._holds_bad_rows:
            return
        for meaning in self._meanings:
            field = self._contract.by_name.get(meaning.column.name.lower()) if self._contract else None
            yield from self._of_presence(meaning, field)
            yield from self._of_values(meaning, field)
            yield from self._of_amounts(meaning)

    @property
    def _holds_bad_rows(self) -> bool:
        return self._copy.table.holds_bad_rows or bool(self._role and self._role.name == "raw")

    @cached_property
    def _columns(self) -> list[Column]:
        """Those that the user made."""
        columns = [] if self._holds_bad_rows else self._copy.columns
        names = (column for column in columns if not column.name.startswith("_"))
        return [column for column in names if not self._role or column.name.lower() not in _ADDED_BY_ROUTING]

    @cached_property
    def _meanings(self) -> list[Meaning]:
        # An engine may not be able to compare values such as lists or JSON.
        counted = (column for column in self._columns if column.kind is not Kind.OTHER or column.samples)
        return [
            Meaning(
                column, *(int(str(n)) for n in self._copy.ask(f"count({column.sql}), count(distinct {column.sql})"))
            )
            for column in counted
        ]

    @cached_property
    def _key(self) -> list[Column]:
        """Its grain, or else its first identifier if that has no repeat. A later one is another table's key."""
        dedupe = self._contract.dedupe.key.shown if self._contract and self._contract.dedupe else ()
        if stated := [column for name in self._copy.table.grain or dedupe if (column := self._copy.column(name))]:
            return stated
        named = [one for one in self._meanings if one.is_identifier] or [
            one for one in self._meanings[:1] if one.is_code
        ]
        return [one.column for one in named[:1] if one.distinct == self._target.rows]

    @cached_property
    def _counterpart(self) -> Table | None:
        """The one parent that has as many rows. A view is not compared, since it cannot differ from what it shows."""
        nodes, alike = self._copy.nodes, []
        parents = [] if self._node.resource_type == "source" else self._node.depends_on.nodes
        for parent in filter(None, map(nodes.node, parents)):
            with suppress(SqlError, DbtBaseException):
                table = nodes.table(parent)
                rows = self._copy.engine.value(f"select count(*) from {table.relation}")
                if rows == self._target.rows and not self._views.is_tied(self._copy.table, [table]):
                    alike.append(table)
        return alike[0] if len(alike) == 1 and not self._role else None

    def _reference(self, table: Table) -> str:
        return reference_to(self._copy.nodes.node(table.id))

    def _of_types(self) -> Iterator[Hazard]:
        """Inside dbt, a changed type shows when the next model is built. A reader outside has no such warning."""
        node, exposures = self._node, self._copy.nodes.manifest.exposures.values()
        if node.resource_type != "model" or node.config.contract.enforced:
            return
        if node.access == "public" or any(node.unique_id in one.depends_on.nodes for one in exposures):
            listed = [{"name": column.name, "type": column.type.lower()} for column in self._columns]
            for column in self._columns[:1]:
                suggestion = suggest("schema_matches", columns=listed, allow_extra=True)
                yield Hazard(Fault.RETYPED, column, [a_retyped_column(self._copy, column)], suggestion)

    def _of_rows(self) -> Iterator[Hazard]:
        target, comparison = self._target, self._role.suggestion if self._role else None
        if self._counterpart:
            comparison = suggest("aggregates_agree", expression="count(*)", to=self._reference(self._counterpart))
        if comparison:
            yield Hazard(Fault.LOST_ROW, None, [a_lost_row(target)], comparison)
        elif not self._holds_bad_rows:
            # With nothing to compare with, no check that still holds tomorrow can miss a single row.
            yield Hazard(Fault.ALL_LOST, None, [target.lost(Fault.ALL_LOST, None)], suggest("row_count", min=1))
        unique = suggest("unique_key", columns=[column.name for column in self._key]) if self._key else None
        if against_copies := unique or comparison:
            yield Hazard(Fault.COPIED_ROW, None, [a_copied_row(target)], against_copies)
        if unique and target.rows > 1 and not (self._contract and self._contract.dedupe):
            yield Hazard(Fault.CHANGED_KEY, None, [a_changed_key(target, self._key)], unique)

    @cached_property
    def _main_time(self) -> Meaning | None:
        return next((one for one in self._meanings if one.is_event_time), None)

    def _of_presence(self, meaning: Meaning, field: Field | None) -> Iterator[Hazard]:
        """Of the columns that rows are joined, summed, dated or grouped by."""
        column = meaning.column
        is_joined = meaning.is_identifier or column in self._key
        matters = is_joined or meaning.is_measure or meaning.is_category or meaning is self._main_time
        is_settled = field and (field.conditions.required or field.conditions.default or field.max_missing)
        if not matters or is_settled or meaning.filled < self._target.rows:
            return
        has_blanks = column.kind is Kind.TEXT and self._copy.count(f"trim({column.sql}) = ''") > 0
        complete = suggest("complete", columns=[column.name], **({"blank_is_missing": False} if has_blanks else {}))
        yield Hazard(Fault.NULL, column, [a_null(self._target, column)], complete)
        if is_joined and column.kind is Kind.TEXT and not has_blanks and not field:
            yield Hazard(Fault.BLANK, column, [a_blank(self._target, column)], complete)

    def _of_values(self, meaning: Meaning, field: Field | None) -> Iterator[Hazard]:
        column, name, said = meaning.column, meaning.column.name, field.conditions if field else None
        if not meaning.filled or (said and (said.values.members or said.references or said.pattern)):
            return
        bounds, unusual = set(said.bounds if said else ()), values.unusual(self._copy.engine, column)

        def hazard(fault: Fault, options: Sequence[str], suggestion: str) -> Hazard:
            return Hazard(fault, column, list(self._target.set_to(name, column, options)), suggestion)

        is_signed = bool(said and said.negative.members) or not meaning.is_unsigned
        if meaning.is_category:
            yield hazard(Fault.CATEGORY, unusual, suggest("in_set", column_name=name, values=self._categories(column)))
        elif meaning is self._main_time and not bounds & {"max", "below"}:
            if not self._copy.count(f"{column.sql} > {self._copy.engine.constant(_FAR, 'date')}"):
                yield hazard(Fault.FUTURE, unusual[:1], suggest("in_range", column_name=name, max=_FAR))
        elif not is_signed and not bounds & {"min", "above"} and not self._copy.count(f"{column.sql} < 0"):
            yield hazard(Fault.NEGATIVE, ["-987654", "-1"], suggest("in_range", column_name=name, min=0))

    def _categories(self, column: Column) -> list[str]:
        if self._copy.nodes.sensitive.hides(self._copy.table.id, column.name):
            return ["each allowed value"]
        seen = f"select distinct {column.sql} from {self._copy.whole} where {column.sql} is not null order by 1"
        return [value for (value,) in self._copy.engine.run(seen)]

    def _of_amounts(self, meaning: Meaning) -> Iterator[Hazard]:
        """Only a comparison row by row catches this, so it needs a parent that has the same amounts."""
        column, other = meaning.column, self._counterpart
        if not (meaning.is_amount and meaning.filled > 1 and self._key and other):
            return
        theirs = {one.name.lower(): one for one in self._copy.scratch.columns(other.relation)}
        pairs = [(own, theirs.get(own.name.lower())) for own in [*self._key, column]]
        if not all(their and their.kind is own.kind for own, their in pairs):
            return
        total = self._copy.engine.value(f"select sum({theirs[column.name.lower()].sql}) from {other.relation}")
        if total == self._copy.ask(f"sum({column.sql})")[0]:
            key = [one.name for one in self._key]
            suggestion = suggest("rows_match", to=self._reference(other), key=key, columns=[column.name])
            yield Hazard(Fault.OFFSETTING, column, [offsetting_amounts(self._target, column)], suggestion)
