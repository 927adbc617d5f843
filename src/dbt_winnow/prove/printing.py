"""What `winnow prove` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from dbt_winnow.prove.results import BlindSpot, Proof, Verdict
from dbt_winnow.prove.spots.faults import suggest
from dbt_winnow.terminal import plain, print_table, say

_COLOURS = {Verdict.PROVEN: "green", Verdict.UNPROVEN: "red", Verdict.FAILING: "red", Verdict.SKIPPED: "yellow"}


def print_proof(proof: Proof) -> None:
    print_table("Blind spots", ["model", "breakage that no check caught", "a check that would"], list(_open(proof)))
    for title, heading, some in [
        ("Blind spots that could not be judged", "why not", proof.unjudged_blind_spots),
        ("Accepted blind spots", "reason", proof.accepted_blind_spots),
        ("Accepted, but no longer a blind spot", "reason", proof.needless_acceptances),
    ]:
        print_table(title, ["model", "breakage", heading], [[one.model, _words([one]), one.reason] for one in some])

    written = [
        [one.model, one.name, plain("\n".join(one.problems), "red") if one.problems else plain("as expected", "green")]
        for one in proof.breakages
    ]
    print_table("Your breakages", ["model", "breakage", "result"], written)

    checks = [
        [
            check.model,
            check.label,
            plain(check.verdict, _COLOURS[check.verdict]),
            check.reason or "; ".join(check.fired_by),
        ]
        for check in proof.checks
    ]
    print_table("Checks", ["model", "check", "verdict", "fired by, or why not"], checks)

    counts = Counter(check.verdict for check in proof.checks)
    unmet = sum(bool(one.problems) for one in proof.breakages)
    ending = f" {unmet} of your breakages did not do as expected." if unmet else ""
    verdicts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
    others = {"accepted": proof.accepted_blind_spots, "not judged": proof.unjudged_blind_spots}
    spots = ", and ".join(
        [str(len(proof.blind_spots)), *(f"{len(some)} {how}" for how, some in others.items() if some)]
    )
    if proof.deferred:
        say(f"\nThe target lacks these, so the state's tables were read: {', '.join(proof.deferred)}.")
    if not proof.checks:
        say("\nThe selection has no check.")
    say(f"\n{verdicts}. Blind spots: {spots}. Seed: {proof.seed}.{ending}")


def _words(alike: Sequence[BlindSpot]) -> str:
    columns = ", ".join(spot.column for spot in alike if spot.column)
    return f"{alike[0].breakage}: {columns}" if columns else alike[0].breakage


def _open(proof: Proof) -> Iterator[list[str]]:
    """A model is named once, and the columns that one `complete` would cover share a line."""

    def line_of(spot: BlindSpot) -> tuple[str, str]:
        return spot.breakage, "" if spot.suggestion == suggest("complete", columns=[spot.column]) else spot.suggestion

    for model, spots in groupby(proof.blind_spots, lambda spot: spot.model):
        for place, ((_, suggestion), group) in enumerate(groupby(spots, line_of)):
            alike = list(group)
            together = suggest("complete", columns=[spot.column for spot in alike])
            yield ["" if place else model, _words(alike), suggestion or together]
