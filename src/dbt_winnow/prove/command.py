"""The `winnow prove` command."""

from pathlib import Path

import click

from dbt_winnow.dbt_internals import MultiOption
from dbt_winnow.project import ProjectOptions
from dbt_winnow.prove.printing import print_proof
from dbt_winnow.prove.prover import Prover
from dbt_winnow.terminal import FILE, progress_bar, project_command, write_json


@click.command()
@click.option("--select", "-s", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in `dbt test`.")
@click.option("--exclude", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in `dbt test`.")
@click.option(
    "--state", envvar=["DBT_ENGINE_STATE", "DBT_STATE"], metavar="DIR", help="The folder of an earlier manifest.json."
)
@click.option(
    "--defer/--no-defer",
    envvar=["DBT_ENGINE_DEFER", "DBT_DEFER"],
    help="Read each table that the target lacks where that manifest has it.",
)
@click.option("--breakages", multiple=True, metavar="FILE", help="Your own breakages. Default: winnow_breakages.yml.")
@click.option("--seed", default=0, show_default=True, help="Picks the rows to break. The same seed repeats a run.")
@click.option("--strict", is_flag=True, help="Also exit with 1 on a blind spot that is not accepted.")
@click.option("--json", "json_file", type=FILE, help="Write the findings there.")
@project_command
def prove(
    options: ProjectOptions,
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    state: str | None,
    defer: bool,
    breakages: tuple[str, ...],
    seed: int,
    strict: bool,
    json_file: Path | None,
) -> bool:
    """Break copies of the data on purpose, and see which checks notice. Run `dbt build` first."""
    prover = Prover(
        options.project_dir,
        profiles_dir=options.profiles_dir,
        target=options.target,
        vars=options.vars,
        seed=seed,
        state=state,
        defer=defer,
    )
    with progress_bar() as report, prover:
        proof = prover.prove(select, exclude, breakages=breakages or None, progress=report)
    if json_file:
        write_json(json_file, proof.as_json())
    print_proof(proof)
    return proof.is_fine(strict=strict)
