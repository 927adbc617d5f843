"""Runs checks on the data as it is, on broken copies and on restored ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dbt_winnow.engines import Engine
from dbt_winnow.errors import SqlError
from dbt_winnow.nodes import Table
from dbt_winnow.prove import catalogue
from dbt_winnow.prove.aim import Aim
from dbt_winnow.prove.blind_spots import Hazard, hazards
from dbt_winnow.prove.checks import Check
from dbt_winnow.prove.copies import Breakage, Copies, NoRowsError
from dbt_winnow.prove.reading import read
from dbt_winnow.prove.results import BlindSpot, CheckProof, Verdict


@dataclass(frozen=True)
class Obstacle:
    """Why a breakage can tell nothing about a check."""

    verdict: Verdict
    reason: str
    is_unbuilt: bool = False


@dataclass
class _Tally:
    fired: dict[str, Table] = field(default_factory=dict)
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


class Trials:
    def __init__(self, engine: Engine, copies: Copies) -> None:
        self._engine, self._copies = engine, copies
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
            except SqlError as refusal:
                error = str(refusal)
            else:
                if status == "fail":
                    return Obstacle(Verdict.FAILING, f"It counts {count} before any breakage.")
                return None if check.tables else Obstacle(Verdict.SKIPPED, "It reads no ref() or source() to break.")
        for table in check.tables:
            if not self._is_readable(table):
                return Obstacle(
                    Verdict.SKIPPED, f"{table.name} cannot be read. Run `dbt build` first.", is_unbuilt=True
                )
        return Obstacle(Verdict.FAILING, f"It does not run: {error}")

    def _is_readable(self, table: Table) -> bool:
        try:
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
        for make, first_is_enough in catalogue.rounds(check.test):
            try:
                if not tally.fired:
                    self._try(check, make(Aim.at(check, self._copies)), tally, first_is_enough=first_is_enough)
            except SqlError as error:
                tally.error = str(error)
        if not all(self.passes_restored(check, table) for table in set(tally.fired.values())):
            return result(Verdict.UNPROVEN, "It fails on an unbroken copy too, so the breakages show nothing.")
        if fired := [*tally.fired, *fired_already]:
            return result(Verdict.PROVEN, fired=fired)
        return result(Verdict.UNPROVEN, tally.why_unproven())

    def _try(self, check: Check, breakages: Iterable[Breakage], tally: _Tally, *, first_is_enough: bool) -> None:
        for breakage in breakages:
            if breakage.name in tally.fired or not (broken := self._make(breakage)):
                continue
            tally.made += 1
            try:
                status, _ = check.run(self._engine, breakage.table, broken)
            except SqlError as error:
                tally.error = str(error)
                continue
            tally.warned |= status == "warn"
            if status == "fail":
                tally.fired[breakage.name] = breakage.table
                if first_is_enough:
                    return

    def _make(self, breakage: Breakage) -> str | None:
        """None if the table has no such row, or cannot hold such a value."""
        try:
            return self._copies.of(breakage.table).broken(breakage)
        except (SqlError, NoRowsError):
            return None

    def passes_restored(self, check: Check, table: Table) -> bool:
        return self._status(check, table, self._copies.of(table).restored()) in ("pass", "warn")

    def _status(self, check: Check, table: Table, copy: str) -> str:
        try:
            return check.run(self._engine, table, copy)[0]
        except SqlError:
            return "error"

    def blind_spots(self, table: Table, checks: Sequence[Check]) -> list[BlindSpot]:
        """The hazards of a table that none of the checks which read it notices."""
        if not self._is_readable(table):
            return []
        copy = self._copies.of(table)
        readings = {check.key: read(check.logic, copy.columns, self._engine.sqlglot_dialect) for check in checks}
        sound = [check for check in checks if not self.obstacle(check)]

        def may_notice(check: Check, hazard: Hazard) -> bool:
            # winnow's own checks select * only to show the row.
            reads_all = readings[check.key].has_star and not check.test.startswith("winnow.")
            return hazard.column is None or hazard.column in readings[check.key].columns or reads_all

        found = []
        for hazard in hazards(Aim(Check("", "", ""), self._copies, copy, "true")):
            broken = next(filter(None, map(self._make, hazard.alternatives)), None)
            if broken and not any(
                self._status(check, table, broken) == "fail" for check in sound if may_notice(check, hazard)
            ):
                found.append(hazard.as_blind_spot(table.name))
        return found
