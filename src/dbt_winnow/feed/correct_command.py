"""The `winnow correct` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from dbt_winnow.errors import WinnowError
from dbt_winnow.feed.edits import edits_in
from dbt_winnow.feed.model import Edit, Feed, Verdict, open_feed
from dbt_winnow.feed.records import CORRECTIONS, Records
from dbt_winnow.feed.sheets import MisfitError, read_mended
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.load.options import reading_options
from dbt_winnow.project import ProjectOptions
from dbt_winnow.sensitive import HIDDEN
from dbt_winnow.terminal import counted, print_table, project_command, say

_MOST_SHOWN = 50


@click.command()
@click.argument("model")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--carry", is_flag=True, help="In place of a FILE: give stranded corrections to the rows that came again."
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and record nothing.")
@click.option("--note", help="Why, for the record.")
@click.option("--with-sensitive", is_flag=True, help="Print the values of sensitive fields too.")
@reading_options
@project_command
def correct(
    options: ProjectOptions,
    model: str,
    file: Path | None,
    carry: bool,
    dry_run: bool,
    note: str | None,
    with_sensitive: bool,
    **reading: Any,
) -> bool:
    """Record the cells that were changed in FILE as corrections for the classified MODEL. Say which rows pass."""
    if carry == bool(file):
        raise WinnowError("Give either a FILE of mended rows, or --carry.")
    with open_feed(options, model, with_sensitive=with_sensitive) as feed:
        records = Records(feed, CORRECTIONS)
        edits, checksum = _edits_of(file, ReadOptions(**reading), feed, records) if file else (_stranded(feed), None)
        if not edits:
            return True
        _refuse_rivals(edits, records)
        if not (dry_run or records.is_writable) and any(edit.field in feed.hidden for edit in edits):
            raise WinnowError(
                f"{records.name} cannot be written to, and the rows to add to it hold sensitive values."
                " Give --with-sensitive to print them, or keep the corrections in a source."
            )
        verdicts = feed.verdicts(edits)
        _print(feed, edits, verdicts)
        if dry_run:
            say("\nThis was a dry run, so nothing was recorded.")
        else:
            _record(records, edits, checksum, note)
    return not any(verdict.reason for verdict in verdicts)


def _edits_of(path: Path, options: ReadOptions, feed: Feed, records: Records) -> tuple[list[Edit], str]:
    try:
        file = read_mended(path, options)
        edits = edits_in(file, feed)
    except WinnowError as error:
        cause = MisfitError(HIDDEN) if isinstance(error, MisfitError) and feed.hides_lines else error
        raise WinnowError(f"Nothing was recorded from {path}. {cause}") from None
    # Given again, it would undo what others have corrected since.
    if records.has_row_with("file_checksum", file.checksum):
        say(f"{path} has been recorded before, so nothing was added.")
        return [], file.checksum
    if not edits:
        say(f"{path} changes no cell, so nothing was added.")
    return edits, file.checksum


def _stranded(feed: Feed) -> list[Edit]:
    if feed.queries.stranded is None:
        raise WinnowError(f"{feed.name} does not judge batches, so none replaces another. Leave --carry out.")
    rows = feed.read(f"select * from {feed.subquery(feed.queries.stranded, 'stranded')} order by 1, 2").values
    texts, fields = feed.texts({row[0] for row in rows}), feed.contract.by_name
    if not rows:
        say("No correction is stranded, so nothing was added.")
    return [Edit(input_id, fields[name.lower()].name, text, texts[input_id][0]) for input_id, name, text in rows]


def _refuse_rivals(edits: Sequence[Edit], records: Records) -> None:
    for edit in edits if records.lacks(CORRECTIONS.time) else []:
        if edit.of.current[edit.field] != edit.of.original[edit.field]:
            raise WinnowError(
                f"The {edit.field} of input {edit.input_id} has a correction already, and {records.name} cannot say"
                f" which is later. Give it a timestamp column {CORRECTIONS.time}, which may be NULL in the old rows."
            )


def _record(records: Records, edits: Sequence[Edit], checksum: str | None, note: str | None) -> None:
    rows = [
        {
            "input_id": edit.input_id,
            "field": edit.field,
            "corrected_text": edit.text,
            "original_text": edit.of.original[edit.field],
            "file_checksum": checksum,
        }
        for edit in edits
    ]
    say("")
    records.add(rows, note)
    if records.is_writable:
        say(f"Recorded {counted(len(rows), 'correction')} in {records.name}. The next `dbt build` follows them.")


def _print(feed: Feed, edits: Sequence[Edit], verdicts: Sequence[Verdict]) -> None:
    cells = [
        [
            edit.input_id,
            edit.field,
            *(_shown(text, is_hidden=edit.field in feed.hidden) for text in (edit.of.current[edit.field], edit.text)),
        ]
        for edit in edits
    ]
    _print_some(f"{counted(len(edits), 'cell')} changed", ["input_id", "field", "was", "is"], cells)
    if passing := [str(verdict.input_id) for verdict in verdicts if not verdict.reason]:
        more = f" and {len(passing) - _MOST_SHOWN:,} more" if len(passing) > _MOST_SHOWN else ""
        verb = "passes" if len(passing) == 1 else "pass"
        say(f"\n{counted(len(passing), 'row')} now {verb}: {', '.join(passing[:_MOST_SHOWN])}{more}")
    failing = [[verdict.input_id, verdict.reason, verdict.detail] for verdict in verdicts if verdict.reason]
    verb = "fails" if len(failing) == 1 else "fail"
    _print_some(f"{counted(len(failing), 'row')} still {verb}", ["input_id", "reason", "detail"], failing)
    if any(verdict.reason == "BATCH_REPLACED" for verdict in verdicts):
        say(f"\nTheir file was sent again. Once it is built, `winnow correct {feed.name} --carry` mends its rows too.")


def _shown(text: str | None, *, is_hidden: bool) -> str:
    return "(blank)" if not text else HIDDEN if is_hidden else text if len(text) <= 80 else f"{text[:80]}…"


def _print_some(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print_table(title, header, rows[:_MOST_SHOWN])
    if len(rows) > _MOST_SHOWN:
        say(f"and {len(rows) - _MOST_SHOWN:,} more")
