"""The `winnow load` command and what it prints."""

import csv
from pathlib import Path
from typing import Any

import click
import yaml

from dbt_winnow.errors import WinnowError
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.load.landing import AlreadyLoaded, Landed
from dbt_winnow.load.ledger import LOADS
from dbt_winnow.load.loader import Loader
from dbt_winnow.load.options import reading_options
from dbt_winnow.project import ProjectOptions, open_project
from dbt_winnow.terminal import console, plain, print_table, progress_bar, project_command

Result = Landed | AlreadyLoaded | WinnowError


def _destination(_context: click.Context, _option: click.Parameter, written: str) -> list[str]:
    parts = next(csv.reader([written.replace("\n", " ")], delimiter="."), [])
    if len(parts) != 2 or not all(part.strip() for part in parts) or parts[1].lower() == LOADS:
        raise click.BadParameter('write SCHEMA.TABLE, such as landing.orders. Put a name that has a dot in "quotes".')
    return parts


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--into", required=True, metavar="SCHEMA.TABLE", callback=_destination, help="Made if it is absent.")
@reading_options
@click.option("--again", is_flag=True, help="Load content that this table has had before.")
@project_command
def load(options: ProjectOptions, files: tuple[Path, ...], into: list[str], again: bool, **reading: Any) -> bool:
    """Land CSV, TSV, JSON, JSON Lines, Parquet or xlsx files as text, each whole and once."""
    schema, table = into
    results: list[tuple[Path, Result]] = []
    try:
        with progress_bar() as report, open_project(options) as project:
            loader = Loader(project.engine, schema, table, ReadOptions(**reading), again)
            for done, path in enumerate(files):

                def progress(share: float, done: int = done, path: Path = path) -> None:
                    report(f"Loading {path}", done + share, len(files))

                progress(0)
                try:
                    results.append((path, loader.load(path, progress)))
                except WinnowError as error:
                    results.append((path, error))
            report("Done", 1, 1)
    finally:
        _print(results, schema, table)
    if refused := [f"{path}: {result}" for path, result in results if isinstance(result, WinnowError)]:
        raise WinnowError("\n".join([f"{len(refused)} of {len(files)} files landed nothing.", *refused]))
    return not any(isinstance(result, Landed) and result.tally.malformed for _, result in results)


def _print(results: list[tuple[Path, Result]], schema: str, table: str) -> None:
    if any(isinstance(result, Landed) and result.record.makes_table for _, result in results):
        source = yaml.safe_dump({"sources": [{"name": schema, "tables": [{"name": table}]}]}, allow_unicode=True)
        console().print(plain(f"\nThe table is new. Declare it in a YAML file under models/:\n\n{source}"), end="")
    rows = [[path, *_cells(result)] for path, result in results]
    print_table(f"Into {schema}.{table}", ["file", "batch", "rows read", "rows landed", "notes"], rows)


def _cells(result: Result) -> list[object]:
    if isinstance(result, WinnowError):
        return ["", "", 0, plain("refused", "red")]
    if isinstance(result, AlreadyLoaded):
        return ["", 0, 0, f"already loaded as batch {result.batch_id}; --again loads it again"]
    notes, tally = [], result.tally
    if tally.malformed:
        notes.append(f"{tally.malformed:,} malformed, kept in _raw_line, the first at _row {tally.first_malformed}")
    if result.added and not result.record.makes_table:
        notes.append(f"new columns added: {', '.join(result.added)}")
    if result.missing:
        notes.append(f"missing columns left NULL: {', '.join(result.missing)}")
    return [
        result.record.batch_id,
        f"{tally.rows:,}",
        f"{result.record.row_count:,}",
        plain("; ".join(notes), "yellow"),
    ]
