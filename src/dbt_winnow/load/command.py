"""The `winnow load` command and what it prints."""

from pathlib import Path
from typing import Any

import click
import yaml

from dbt_winnow.errors import WinnowError
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.load.landing import AlreadyLoaded, Landed
from dbt_winnow.load.loader import Attempt, Loader
from dbt_winnow.load.notes import long_notes, short_notes
from dbt_winnow.load.options import reading_options, schema_and_table
from dbt_winnow.project import ProjectOptions, open_project
from dbt_winnow.terminal import console, plain, print_table, progress_bar, project_command, say


@click.command()
# Whether a file can be read is found out file by file, so that one does not stop the others.
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option("--into", required=True, metavar="SCHEMA.TABLE", callback=schema_and_table, help="Made if it is absent.")
@reading_options
@click.option("--as", "alias", metavar="NAME", help="Record one file under this name, as its _file.")
@click.option("--again", is_flag=True, help="Load content that this table has had before.")
@project_command
def load(
    options: ProjectOptions, files: tuple[Path, ...], into: list[str], again: bool, alias: str | None, **reading: Any
) -> bool:
    """Land CSV, TSV, JSON, Parquet, workbook or zip files as text, each whole and once."""
    if alias is not None and (len(files) > 1 or not alias.strip()):
        raise WinnowError("--as gives one name to one file. Write a name, and load each file by a command of its own.")
    (schema, table), read_options = into, ReadOptions(**reading)
    attempts: list[Attempt] = []
    try:
        with progress_bar() as report, open_project(options, "load") as project:
            loader = Loader(project.engine, schema, table, read_options, again, alias)
            for done, path in enumerate(files):

                def progress(share: float, done: int = done, path: Path = path) -> None:
                    report(f"Loading {path}", done + share, len(files))

                progress(0)
                attempts.extend(loader.load(path, progress))
            report("Done", 1, 1)
    finally:
        _print(attempts, schema, table)
    if refused := [f"{one.name}: {one.result}" for one in attempts if isinstance(one.result, WinnowError)]:
        raise WinnowError("\n".join([f"{len(refused)} of {len(attempts)} files landed nothing.", *refused]))
    return not any(isinstance(one.result, Landed) and one.result.tally.malformed for one in attempts)


def _print(attempts: list[Attempt], schema: str, table: str) -> None:
    landings = [(one, one.result) for one in attempts if isinstance(one.result, Landed)]
    if any(landed.record.makes_table for _, landed in landings):
        source = yaml.safe_dump({"sources": [{"name": schema, "tables": [{"name": table}]}]}, allow_unicode=True)
        console().print(plain(f"\nThe table is new. Declare it in a YAML file under models/:\n\n{source}"), end="")
    rows = [[one.name, *_cells(one.result)] for one in attempts]
    print_table(f"Into {schema}.{table}", ["file", "batch", "rows read", "rows landed", "notes"], rows)
    if notes := [f"{one.name}: {note}" for one, landed in landings for note in long_notes(landed, one.member)]:
        say("\n".join(["", *notes]))


def _cells(result: Landed | AlreadyLoaded | WinnowError) -> list[object]:
    if isinstance(result, WinnowError):
        return ["", "", 0, plain("refused", "red")]
    if isinstance(result, AlreadyLoaded):
        return ["", 0, 0, f"already loaded as batch {result.batch_id}; --again loads it again"]
    notes = plain("; ".join(short_notes(result)), "yellow")
    return [result.record.batch_id, f"{result.tally.rows:,}", f"{result.record.row_count:,}", notes]
