"""The `winnow prove` command and what it prints."""

from collections import Counter
from itertools import groupby
from pathlib import Path

import click

from dbt_winnow.dbt_internals import MultiOption
from dbt_winnow.project import ProjectOptions
from dbt_winnow.prove.prover import Prover
from dbt_winnow.prove.results import Proof, Verdict
from dbt_winnow.terminal import FILE, console, plain, print_table, progress_bar, project_command, write_json

_COLOURS = {Verdict.PROVEN: "green", Verdict.UNPROVEN: "red", Verdict.FAILING: "red", Verdict.SKIPPED: "yellow"}


@click.command()
@click.option("--select", "-s", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in `dbt test`.")
@click.option("--exclude", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in `dbt test`.")
@click.option("--breakages", multiple=True, metavar="FILE", help="Your own breakages. Default: winnow_breakages.yml.")
@click.option("--seed", default=0, show_default=True, help="Picks the rows to break. The same seed repeats a run.")
@click.option("--strict", is_flag=True, help="Exit with 1 on a blind spot too.")
@click.option("--json", "json_file", type=FILE, help="Write the findings there.")
@project_command
def prove(
    options: ProjectOptions,
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    breakages: tuple[str, ...],
    seed: int,
    strict: bool,
    json_file: Path | None,
) -> bool:
    """Break copies of the data on purpose, and see which checks notice. Run `dbt build` first."""
    prover = Prover(
        options.project_dir, profiles_dir=options.profiles_dir, target=options.target, vars=options.vars, seed=seed
    )
    with progress_bar() as report, prover:
        proof = prover.prove(select, exclude, breakages=breakages or None, progress=report)
    if json_file:
        write_json(json_file, proof.as_json())
    _print(proof)
    return proof.is_fine(strict=strict)


def _print(proof: Proof) -> None:
    spots = sorted(proof.blind_spots, key=lambda spot: (spot.model, spot.breakage))
    blind = []
    for (model, breakage), group in groupby(spots, key=lambda spot: (spot.model, spot.breakage)):
        alike = list(group)
        columns = ", ".join(spot.column for spot in alike if spot.column)
        suggestion = alike[0].suggestion + (" and so on" if len(alike) > 1 else "")
        blind.append([model, f"{breakage}: {columns}" if columns else breakage, suggestion])
    print_table("Blind spots", ["model", "breakage that no check caught", "a check that would"], blind)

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
    console().print(plain(f"\n{verdicts}. Blind spots: {len(spots)}. Seed: {proof.seed}.{ending}"))
