"""The `winnow rejects` command."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from dbt_winnow.commands.rejects.overwriting import refuse_to_lose_work
from dbt_winnow.core.batches import NULL, batches_named, in_order
from dbt_winnow.core.command_lines import command
from dbt_winnow.core.contracts import Contract
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.core.project import ProjectOptions
from dbt_winnow.core.row_lines import line_numbers
from dbt_winnow.core.saving import replacing
from dbt_winnow.core.terminal import FILE, counted, project_command, say
from dbt_winnow.core.vocabulary import MALFORMED, has_reason
from dbt_winnow.feed.model import MOST_ROWS, Feed, Texts, open_feed
from dbt_winnow.feed.records import CORRECTIONS, Records, has_records, how_to_add
from dbt_winnow.feed.workbook import ABOUT, Reject, write_workbook
from dbt_winnow.readers import limits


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
        can_correct = has_records(feed, CORRECTIONS.argument)
        with replacing(out) as new:
            refuse_to_lose_work(out, feed)
            latest = Records(feed, CORRECTIONS).latest_time() if can_correct else None
            present = [name.lower() for name in feed.read(f"select * from {feed.queries.built} limit 0").names]
            conditions = [feed.queries.is_mendable, *_with_reasons(feed, reasons), *_in_batches(feed, batches, present)]
            rows = _rejects(feed, [name for name in ABOUT if name in present], conditions)
            malformed = sum(row.about["reject_reason"] == MALFORMED for row in rows)
            shows_lines = malformed and not feed.hides_lines
            present += ["_line"] if any(row.about["_line"] for row in rows) else []
            about = [name for name in ABOUT if name in present and (name != "_raw_line" or shows_lines)]
            fields = [field.name for field in feed.contract.fields if field.name not in feed.hidden]
            write_workbook(new, feed.node.unique_id, latest, about, fields, rows)

    say(f"Wrote {counted(len(rows), 'rejected row')} to {out}.")
    if left_out := [*feed.hidden, *(["_raw_line"] if malformed and feed.hides_lines else [])]:
        say(f"Left out as sensitive: {', '.join(left_out)}. To write them too, give --with-sensitive.")
    if malformed:
        say(f"{counted(malformed, 'line')} could not be split into cells. Only a new file mends such a line.")
    if rows and can_correct:
        say(f"Mend the marked cells, and then run: {command('winnow', 'correct', feed.name, str(out))}")
    elif rows:
        say(how_to_add(feed, CORRECTIONS.argument))
    return True


def _with_reasons(feed: Feed, reasons: Sequence[str]) -> list[str]:
    built_in = [name for name, kind in feed.nodes.package.vocabulary.reasons.items() if kind == "fault"]
    known = list(dict.fromkeys([*feed.contract.fault_reasons, *built_in]))
    for reason in reasons:
        if reason not in known:
            raise WinnowError(f"{feed.name} gives no fault the reason '{reason}'. Use one of: {', '.join(known)}.")
    return [" or ".join(has_reason(feed.engine, one) for one in reasons)] if reasons else []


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
    places = [(one["input_id"], one.get("_file"), one.get("_row")) for one in verdicts]
    lines = line_numbers(feed.nodes, feed.node, places)
    verdicts = [one | {"_line": lines.get(place)} for one, place in zip(verdicts, places, strict=True)]
    return [
        Reject(row[0], verdict, Texts.of(feed.contract.fields, row[len(names) + 1 :]), _faulty(feed.contract, verdict))
        for row, verdict in zip(rows, verdicts, strict=True)
    ]


def _faulty(contract: Contract, verdict: Mapping[str, Any]) -> set[str]:
    """Returns the fields that broke a condition, and those that a broken rule or reference reads."""
    reasons = verdict["all_reasons"].split(",")
    rules = " ".join(rule.holds for rule in contract.rules if rule.reason in reasons and not rule.only_warns)
    broken = [one for one in contract.references if one.reason in reasons and not one.only_warns]
    matched = {name.shown for one in broken for name in (one.at, *(own for own, _ in one.match)) if name}
    return matched | {
        field.name
        for field in contract.fields
        if (field.reason in reasons and not field.only_warns)
        or (rules and re.search(rf"(?<!\w){re.escape(field.name)}(?!\w)", rules, re.IGNORECASE))
    }
