"""The `winnow rejects` command."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from dbt_winnow.contracts import Contract
from dbt_winnow.errors import WinnowError
from dbt_winnow.feed.batches import NULL, batches_named, in_order
from dbt_winnow.feed.edits import edits_in
from dbt_winnow.feed.model import MOST_ROWS, Feed, Texts, open_feed
from dbt_winnow.feed.sheets import read_mended
from dbt_winnow.feed.workbook import ABOUT, Reject, write_workbook
from dbt_winnow.load import limits
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.project import ProjectOptions
from dbt_winnow.terminal import FILE, counted, project_command, say

_MALFORMED = "MALFORMED_INPUT"


@click.command()
@click.argument("model")
@click.option("--out", type=FILE, default="rejects.xlsx", show_default=True, help="The workbook to write.")
@click.option("--reason", "reasons", multiple=True, help="Only rows that have this reason.")
@click.option("--batch", "batches", multiple=True, metavar="ID", help="Only rows of this batch, or range of batches.")
@click.option("--with-sensitive", is_flag=True, help="Write the sensitive fields too.")
@project_command
def rejects(
    options: ProjectOptions, model: str, out: Path, reasons: Sequence[str], batches: Sequence[str], with_sensitive: bool
) -> bool:
    """Write the rows of the classified MODEL that a person can mend, as a workbook for `winnow correct`."""
    if out.suffix.lower() != ".xlsx":
        raise WinnowError(f"{out} will be a workbook. End its name in .xlsx.")
    with open_feed(options, model, with_sensitive=with_sensitive) as feed:
        _refuse_to_lose_edits(out, feed)
        present = [name.lower() for name in feed.read(f"select * from {feed.queries.built} limit 0").names]
        conditions = [feed.queries.is_mendable, *_with_reasons(feed, reasons), *_in_batches(feed, batches, present)]
        rows = _rejects(feed, [name for name in ABOUT if name in present], conditions)

    malformed = sum(row.about["reject_reason"] == _MALFORMED for row in rows)
    about = [
        name for name in ABOUT if name in present and (name != "_raw_line" or (malformed and not feed.hides_lines))
    ]
    fields = [field.name for field in feed.contract.fields if field.name not in feed.hidden]
    write_workbook(out, feed.node.unique_id, about, fields, rows)
    say(f"Wrote {counted(len(rows), 'rejected row')} to {out}.")
    if left_out := [*feed.hidden, *(["_raw_line"] if malformed and feed.hides_lines else [])]:
        say(f"Left out as sensitive: {', '.join(left_out)}. To write them too, give --with-sensitive.")
    if malformed:
        say(f"{counted(malformed, 'line')} could not be split into cells. Only a new file mends such a line.")
    if rows:
        say(f"Mend the marked cells, then give the workbook to `winnow correct {feed.name}`.")
    return True


def _refuse_to_lose_edits(out: Path, feed: Feed) -> None:
    try:
        earlier = read_mended(out, ReadOptions()) if out.exists() else None
        edits = edits_in(earlier, feed) if earlier and earlier.exported else []
    except WinnowError:
        return
    # A cell that has a correction may have been recorded from this workbook, and corrected again since.
    if unrecorded := [edit for edit in edits if edit.of.current[edit.field] == edit.of.original[edit.field]]:
        mend = "Record them with `winnow correct`, delete the file, or name another."
        raise WinnowError(f"{out} has {counted(len(unrecorded), 'edit')} that would be lost. {mend}")


def _with_reasons(feed: Feed, reasons: Sequence[str]) -> list[str]:
    known = list(dict.fromkeys([*feed.contract.fault_reasons, _MALFORMED, "INVALID_CORRECTION"]))
    for reason in reasons:
        if reason not in known:
            raise WinnowError(f"{feed.name} gives no fault the reason '{reason}'. Use one of: {', '.join(known)}.")
    listed = "concat(',', all_reasons, ',')"
    tests = [f"replace({listed}, {feed.engine.literal(f',{one},')}, '') <> {listed}" for one in reasons]
    return [" or ".join(tests)] if tests else []


def _in_batches(feed: Feed, batches: Sequence[str], present: Sequence[str]) -> list[str]:
    if not batches:
        return []
    if "_batch_id" not in present:
        raise WinnowError(f"{feed.name} has no _batch_id. Leave --batch out.")
    key = f"coalesce(cast(_batch_id as {feed.engine.text_type}), '{NULL}')"
    known = in_order(one for (one,) in feed.read(f"select distinct {key} from {feed.queries.built}").values)
    chosen = [one for text in batches for one in batches_named(text, known, feed.name)]
    return [f"{key} in ({', '.join(map(feed.engine.literal, chosen))})"]


def _rejects(feed: Feed, about: Sequence[str], conditions: Sequence[str]) -> list[Reject]:
    names = ["input_id", "all_reasons", *about]
    faulty = f"(select {', '.join(names)} from {feed.queries.built} where ({') and ('.join(conditions)})) as faulty"
    rows = feed.read(f"""
        select {", ".join(f"faulty.{name} as faulty_{name}" for name in names)}, texts.*
        from {faulty} inner join {feed.subquery(feed.queries.texts, "texts")} on faulty.input_id = texts.input_id
        order by faulty.input_id limit {MOST_ROWS + 1}""").values
    if len(rows) > MOST_ROWS:
        raise limits.past("The number of rows", MOST_ROWS, "a workbook", "Choose fewer with --reason or --batch.")
    verdicts = [dict(zip(names, row, strict=False)) for row in rows]
    return [
        Reject(row[0], verdict, Texts.of(feed.contract.fields, row[len(names) + 1 :]), _faulty(feed.contract, verdict))
        for row, verdict in zip(rows, verdicts, strict=True)
    ]


def _faulty(contract: Contract, verdict: Mapping[str, Any]) -> set[str]:
    """The fields that broke a condition, and those that a broken rule or reference reads."""
    reasons = verdict["all_reasons"].split(",")
    names = sorted((field.name for field in contract.fields), key=len, reverse=True)
    # Each part of the detail starts with its field's name, and one name may start with another.
    parts = verdict["reject_detail"].split("; ")
    told = {next((name for name in names if part.startswith(f"{name} ")), None) for part in parts}
    rules = " ".join(rule.holds for rule in contract.rules if rule.reason in reasons and not rule.only_warns)
    broken = [one for one in contract.references if one.reason in reasons and not one.only_warns]
    matched = {name.shown for one in broken for name in (one.at, *(own for own, _ in one.match)) if name}
    return matched | {
        field.name
        for field in contract.fields
        if (field.name in told and field.reason in reasons)
        or (rules and re.search(rf"(?<!\w){re.escape(field.name)}(?!\w)", rules, re.IGNORECASE))
    }
