"""Makes each of a table's hazards, and sees whether any check notices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dbt_winnow.checks import Check, Checks
from dbt_winnow.errors import SqlError
from dbt_winnow.nodes import Table
from dbt_winnow.prove import catalogue
from dbt_winnow.prove.copies import Copies
from dbt_winnow.prove.results import BlindSpot, Verdict
from dbt_winnow.prove.spots.faults import Fault, suggest
from dbt_winnow.prove.spots.hazards import Hazard, Hazards
from dbt_winnow.prove.spots.roles import Role, roles_in
from dbt_winnow.prove.target import Target
from dbt_winnow.prove.trials import Trials
from dbt_winnow.prove.views import Views
from dbt_winnow.sql.columns_read import read


@dataclass(frozen=True)
class Search:
    """A spot that it gives with a `reason` is unjudged: a check that might catch it could not be run."""

    checks: Checks
    copies: Copies
    views: Views
    trials: Trials

    @cached_property
    def _roles(self) -> dict[str, Role]:
        return roles_in(self.checks)

    def in_unread(self, table: Table) -> list[BlindSpot]:
        role = self._roles.get(table.id)
        if role and role.name == "inner":
            return []
        fault = Fault.HELD_BATCH if role and role.name == "batches" else Fault.UNREAD
        return [BlindSpot(table.name, fault.value, None, (role and role.suggestion) or suggest("row_count", min=1))]

    def in_table(self, table: Table, checks: Sequence[Check]) -> list[BlindSpot]:
        """`checks` are those that read it. Of the faults that one check would close, only the worst is given."""
        role = self._roles.get(table.id)
        if (role and role.name in ("batches", "inner")) or not self.trials.is_readable(table):
            return []
        target, found = Target(Check("", "", ""), self.copies, self.copies.of(table), "true"), dict[str, BlindSpot]()
        # A routed view goes wrong by its own code, which a comparison with its input does show.
        watch = _Watch(self, table, [one for one in checks if role or self.trials.can_break_alone(table, one)])
        for hazard in Hazards(target, role, self.views):
            if hazard.suggestion not in found and (spot := watch.missed(hazard)):
                found[hazard.suggestion] = spot
        return list(found.values())


class _Watch:
    """The checks that read one table."""

    def __init__(self, search: Search, table: Table, checks: Sequence[Check]) -> None:
        self._trials, self._views, self._table, self._checks = search.trials, search.views, table, checks
        copy = search.copies.of(table)
        self._readings = {one.key: read(one.logic, copy.columns, copy.engine.sqlglot_dialect) for one in checks}
        restored = copy.restored()
        self._unbroken = {one.key: self._result(one, restored) for one in checks if not self._is_skipped(one)}

    def _is_skipped(self, check: Check) -> bool:
        obstacle = self._trials.obstacle(check)
        return bool(obstacle and obstacle.verdict is Verdict.SKIPPED)

    def _result(self, check: Check, copy: str) -> tuple[str, int] | None:
        try:
            return None if check.error else self._trials.counted(check, self._table, copy)
        except SqlError:
            return None

    def _may_notice(self, check: Check, hazard: Hazard) -> bool:
        if check.error or hazard.column is None or hazard.fault is Fault.RETYPED:
            return True
        reading = self._readings[check.key]
        # winnow's own checks select * only to show the row. A view may give a column another name.
        return (
            hazard.column in reading.columns
            or (reading.has_star and not check.is_planned)
            or self._views.reaches(self._table, (one for one in check.compared if one != self._table))
        )

    def _notices(self, check: Check, broken: str) -> bool:
        before = self._unbroken.get(check.key)
        after = self._result(check, broken) if before else None
        return bool(before and after and after[0] == "fail" and before[0] != "fail")

    def _skipped(self, checks: Sequence[Check], hazard: Hazard) -> Iterator[Check]:
        return (one for one in checks if self._is_skipped(one) and (hazard.column or not catalogue.is_of_cells(one)))

    def missed(self, hazard: Hazard) -> BlindSpot | None:
        broken = next(filter(None, map(self._trials.make, hazard.alternatives)), None)
        checks = [check for check in self._checks if self._may_notice(check, hazard)]
        if not broken or any(self._notices(check, broken) for check in checks):
            return None
        column = hazard.column.name if hazard.column else None
        spot = BlindSpot(self._table.name, hazard.fault.value, column, hazard.suggestion)
        skipped = ", ".join(check.label for check in self._skipped(checks, hazard))
        return replace(spot, reason=f"It may be caught by a check that was skipped: {skipped}.") if skipped else spot
