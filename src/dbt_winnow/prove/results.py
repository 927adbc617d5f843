"""What a proof finds."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any


class Verdict(StrEnum):
    PROVEN = "proven"
    UNPROVEN = "unproven"
    FAILING = "failing"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class CheckProof:
    """`name` is the dbt test's, and `member` the check's own name in a suite."""

    name: str
    member: str | None
    model: str
    test: str
    verdict: Verdict
    fired_by: tuple[str, ...] = ()
    reason: str | None = None

    @property
    def label(self) -> str:
        return self.name if self.member is None else f"{self.name}.{self.member}"


@dataclass(frozen=True)
class BlindSpot:
    """A breakage that no check caught. `suggestion` is YAML for a check that would."""

    model: str
    breakage: str
    column: str | None
    suggestion: str
    # Why it is accepted, or why it could not be judged.
    reason: str | None = None


@dataclass(frozen=True)
class Outcome:
    """The checks that read a broken model, by name. A suite is there, and each member as `suite.member`.

    A check is `failed` only if it passes on the unbroken data. `errors` gives the cause for those that tell nothing.
    """

    failed: frozenset[str]
    passed: frozenset[str]
    errors: dict[str, str]


@dataclass(frozen=True)
class Expectation:
    """A breakage that the user wrote, and where the checks did not do as it says."""

    name: str
    model: str
    failed: tuple[str, ...]
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Proof:
    seed: int
    checks: tuple[CheckProof, ...]
    blind_spots: tuple[BlindSpot, ...]
    breakages: tuple[Expectation, ...]
    # Those that a skipped check might catch.
    unjudged_blind_spots: tuple[BlindSpot, ...] = ()
    accepted_blind_spots: tuple[BlindSpot, ...] = ()
    # Accepted, but not found.
    needless_acceptances: tuple[BlindSpot, ...] = ()
    # The tables of the checks that were read where the state has them.
    deferred: tuple[str, ...] = ()

    def is_fine(self, *, strict: bool = False) -> bool:
        return not (
            any(check.verdict in (Verdict.UNPROVEN, Verdict.FAILING) for check in self.checks)
            or any(breakage.problems for breakage in self.breakages)
            or (strict and (self.blind_spots or self.unjudged_blind_spots))
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
