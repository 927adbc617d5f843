"""The blind spots that a project has chosen to live with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from dbt_winnow.prove.results import BlindSpot
from dbt_winnow.prove.spots.faults import worst_first


@dataclass(frozen=True)
class Acceptance:
    model: str
    breakage: str
    reason: str
    # None stands for every column.
    column: str | None = None

    def covers(self, spot: BlindSpot) -> bool:
        is_column = self.column is None or self.column.lower() == (spot.column or "").lower()
        return (self.model, self.breakage) == (spot.model, spot.breakage) and is_column


@dataclass(frozen=True)
class Sorted:
    open: tuple[BlindSpot, ...]
    unjudged: tuple[BlindSpot, ...]
    accepted: tuple[BlindSpot, ...]
    needless: tuple[BlindSpot, ...]


def sort_out(spots: Sequence[BlindSpot], acceptances: Sequence[Acceptance], searched: Collection[str]) -> Sorted:
    """An acceptance is needless only if its model was among those `searched`."""
    left, accepted = [], []
    for spot in worst_first(spots):
        if found := next((one for one in acceptances if one.covers(spot)), None):
            accepted.append(replace(spot, reason=found.reason))
        else:
            left.append(spot)
    needless = (one for one in acceptances if one.model in searched and not any(map(one.covers, spots)))
    return Sorted(
        worst_first(spot for spot in left if not spot.reason),
        tuple(spot for spot in left if spot.reason),
        tuple(accepted),
        tuple(BlindSpot(one.model, one.breakage, one.column, "", one.reason) for one in needless),
    )
