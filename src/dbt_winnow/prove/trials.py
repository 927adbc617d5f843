"""Runs checks on the data as it is, on broken copies and on restored ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from dbt_winnow.checks import Check, Status
from dbt_winnow.engines import Engine
from dbt_winnow.errors import SqlError, WouldWriteError
from dbt_winnow.nodes import Table
from dbt_winnow.package import Descriptor
from dbt_winnow.prove import catalogue
from dbt_winnow.prove.catalogue.general import any_breakage
from dbt_winnow.prove.copies import Breakage, Copies, NoRowsError
from dbt_winnow.prove.results import CheckProof, Verdict
from dbt_winnow.prove.target import Target
from dbt_winnow.prove.views import Views


@dataclass(frozen=True)
class Obstacle:
    """Why a breakage can tell nothing about a check."""

    verdict: Verdict
    reason: str
    is_unbuilt: bool = False


@dataclass
class _Tally:
    fired: dict[str, Table] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)
    made: int = 0
    warned: bool = False
    error: str | None = None

    def why_unproven(self) -> str:
        if self.warned:
            return "It warned, but no breakage reached its error_if."
        if self.error:
            return f"No breakage made it fail, and an SQL error is not a catch: {self.error}"
        if self.made:
            return f"It passed on all {self.made} broken copies."
        return "No breakage could be made: no row can be inside its `where`, or the column's type holds no bad value."


def _held_back(check: Check) -> str:
    return "".join(
        f" A statement that it sends was held back, since it writes: {' '.join(sql.split())[:120]}"
        for sql in check.withheld[:1]
    )


class Trials:
    def __init__(self, engine: Engine, copies: Copies, views: Views) -> None:
        self._engine, self._copies, self._views = engine, copies, views
        self._obstacles: dict[tuple[str, str | None], Obstacle | None] = {}

    def obstacle(self, check: Check) -> Obstacle | None:
        """None if the check passes on the data as it is."""
        if check.key not in self._obstacles:
            self._obstacles[check.key] = self._find_obstacle(check)
        return self._obstacles[check.key]

    def _find_obstacle(self, check: Check) -> Obstacle | None:
        error = check.error
        if error is None:
            try:
                status, count = check.run(self._engine)
            except WouldWriteError as refusal:
                return Obstacle(Verdict.SKIPPED, str(refusal))
            except SqlError as refusal:
                error = str(refusal)
            else:
                if status == "fail":
                    return Obstacle(Verdict.FAILING, f"It counts {count} before any breakage.{_held_back(check)}")
                return None if check.tables else Obstacle(Verdict.SKIPPED, "It reads no ref() or source() to break.")
        for table in check.tables:
            if not self.is_readable(table):
                return Obstacle(
                    Verdict.SKIPPED, f"{table.name} cannot be read. Run `dbt build` first.", is_unbuilt=True
                )
        if check.withheld:
            return Obstacle(Verdict.SKIPPED, f"It does not run here.{_held_back(check)}")
        return Obstacle(Verdict.FAILING, f"It does not run: {error}")

    def is_readable(self, table: Table) -> bool:
        try:
            self._engine.refuse_writes(f"select * from {table.relation}")
            self._copies.scratch.columns(table.relation)
        except SqlError:
            return False
        return True

    def prove(self, check: Check, fired_already: Sequence[str]) -> CheckProof:
        """`fired_already` names the user's own breakages that the check caught."""

        def result(verdict: Verdict, reason: str | None = None, fired: Iterable[str] = ()) -> CheckProof:
            model = check.tables[0].name if check.tables else ""
            return CheckProof(check.name, check.member, model, check.test, verdict, tuple(fired), reason)

        if obstacle := self.obstacle(check):
            return result(obstacle.verdict, obstacle.reason)
        tally = _Tally()
        for breakages, first_is_enough in self._rounds(check):
            if not tally.fired:
                self._try(check, breakages, tally, first_is_enough=first_is_enough)
        if not all(self.passes_restored(check, table) for table in set(tally.fired.values())):
            return result(Verdict.UNPROVEN, "It fails on an unbroken copy too, so the breakages show nothing.")
        if fired := [*tally.fired, *fired_already]:
            return result(Verdict.PROVEN, fired=fired)
        return result(Verdict.UNPROVEN, tally.why_unproven() + self._ties_in_words(check) + _held_back(check))

    def can_break_alone(self, table: Table, check: Check) -> bool:
        """No fault in the data makes a view disagree with the rows that it shows."""
        return not self._views.is_tied(table, check.compared)

    def _tied(self, check: Check) -> list[Table]:
        try:
            return [table for table in check.compared if not self.can_break_alone(table, check)]
        except SqlError:
            return []

    def _ties_in_words(self, check: Check) -> str:
        return "".join(
            f" {table.name} is computed from {', '.join(base.name for base in self._views.bases(table))} whenever it"
            " is read, so a fault there reaches both sides."
            for table in self._tied(check)[:1]
        )

    def _rounds(self, check: Check) -> Iterator[tuple[Iterator[Breakage], bool]]:
        """First at the tables that the check names. Then, for a view that cannot be broken, at those behind it."""

        def aimed(make: catalogue.Maker, at: Check, name: str = "") -> Iterator[Breakage]:
            for breakage in make(Target.at(at, self._copies)):
                if self.can_break_alone(breakage.table, check):
                    yield replace(breakage, name=breakage.name + name)

        for make, first_is_enough in catalogue.rounds(check):
            yield aimed(make, check), first_is_enough
        for base in dict.fromkeys(base for table in self._tied(check) for base in self._views.bases(table)):
            if base != check.tables[0] and self._has_columns_of(base, check.tables[0]):
                for make, first_is_enough in catalogue.rounds(check):
                    yield aimed(make, replace(check, tables=(base, *check.tables)), f" in {base.name}"), first_is_enough
            for logic in [*self._views.queries_between(base, check.compared), check.logic]:
                behind = replace(check, tables=(base,), logic=logic, where=None, descriptor=Descriptor())
                yield aimed(any_breakage, behind, f" in {base.name}"), True

    def _has_columns_of(self, table: Table, other: Table) -> bool:
        if not self.is_readable(table):
            return False
        own, wanted = (
            {column.name.lower() for column in self._copies.scratch.columns(one.relation)} for one in (table, other)
        )
        return own >= wanted

    def _try(self, check: Check, breakages: Iterable[Breakage], tally: _Tally, *, first_is_enough: bool) -> None:
        try:
            for breakage in breakages:
                # Rounds overlap.
                key = repr(replace(breakage, name=breakage.name.removesuffix(f" in {breakage.table.name}")))
                is_new = key not in tally.tried and breakage.name not in tally.fired
                tally.tried.add(key)
                if is_new and (broken := self.make(breakage)):
                    self._tally(check, breakage, broken, tally)
                if tally.fired and first_is_enough:
                    return
        except SqlError as error:
            tally.error = str(error)

    def _tally(self, check: Check, breakage: Breakage, broken: str, tally: _Tally) -> None:
        tally.made += 1
        try:
            status = self.run(check, breakage.table, broken)
            is_caught = status == "fail" and self.sets_sides_apart(check, breakage.table, broken)
        except SqlError as error:
            tally.error = str(error)
            return
        tally.warned |= status == "warn"
        if is_caught:
            tally.fired[breakage.name] = breakage.table

    def sets_sides_apart(self, check: Check, table: Table, copy: str) -> bool:
        """A comparison also fails on some faults that both sides have, such as a repeated key. That shows nothing."""
        if not check.differences or not self._tied(check):
            return True
        return bool(self._engine.value(self._views.redirected(check.differences, check.tables, table, copy)))

    def run(self, check: Check, table: Table, copy: str) -> Status:
        """Its status if the table were that copy."""
        return self.counted(check, table, copy)[0]

    def counted(self, check: Check, table: Table, copy: str) -> tuple[Status, int]:
        return check.run(self._engine, self._views.redirected(check.sql, check.tables, table, copy))

    def make(self, breakage: Breakage) -> str | None:
        """None if the table has no such row, or cannot hold such a value."""
        try:
            return self._copies.of(breakage.table).broken(breakage)
        except (SqlError, NoRowsError):
            return None

    def passes_restored(self, check: Check, table: Table) -> bool:
        return self._status(check, table, self._copies.of(table).restored()) in ("pass", "warn")

    def _status(self, check: Check, table: Table, copy: str) -> str:
        try:
            return self.run(check, table, copy)
        except SqlError:
            return "error"
