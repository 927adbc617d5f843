"""The `winnow report` command."""

from pathlib import Path

import click

from dbt_winnow.checks import Checks
from dbt_winnow.dbt_internals import MultiOption
from dbt_winnow.errors import WinnowError
from dbt_winnow.nodes import Nodes
from dbt_winnow.project import ProjectOptions, dbt_errors, open_project
from dbt_winnow.report.contents import gather, gather_evidence
from dbt_winnow.report.page import as_html
from dbt_winnow.report.proofs import read_proof
from dbt_winnow.report.selection import Selection, selection_of
from dbt_winnow.report.short_form import as_markdown
from dbt_winnow.terminal import FILE, console, plain, progress_bar, project_command


@click.command()
@click.option("--out", type=FILE, default="report.html", show_default=True, help="An .html or .md file.")
@click.option("--select", "-s", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in dbt.")
@click.option("--exclude", cls=MultiOption, multiple=True, type=tuple, metavar="NODE...", help="As in dbt.")
@click.option("--rows", type=click.IntRange(1, 1_000_000), default=8, show_default=True, help="Rows in each sample.")
@click.option("--proof", "--prove", "proof_file", type=FILE, help="The file that `winnow prove --json` wrote.")
@click.option("--no-samples", is_flag=True, help="Leave out every value from the rows, and keep only counts.")
@project_command
def report(
    options: ProjectOptions,
    out: Path,
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    rows: int,
    proof_file: Path | None,
    no_samples: bool,
) -> bool:
    """Write the checks' results and history, and where the inputs went, as one file."""
    if out.suffix.lower() not in (".html", ".htm", ".md"):
        raise WinnowError(f"The form of {out} is not known. End its name in .html or .md.")
    is_short = out.suffix.lower() == ".md"
    proof = read_proof(proof_file) if proof_file else None
    with progress_bar() as progress, open_project(options) as project, dbt_errors("describe the project"):
        nodes = Checks(project) if select or exclude else Nodes(project)
        selection = selection_of(nodes, select, exclude) if isinstance(nodes, Checks) else Selection()
        contents = gather(nodes, selection, proof, 0 if no_samples or is_short else rows, options.target)
        evidence = gather_evidence(nodes, contents, progress)
    out.parent.mkdir(parents=True, exist_ok=True)
    text = as_markdown(contents) if is_short else as_html(contents, evidence)
    out.write_text(text, encoding="utf-8", errors="backslashreplace")
    console().print(plain(f"Wrote {out}. {contents.headline}."))
    return True
