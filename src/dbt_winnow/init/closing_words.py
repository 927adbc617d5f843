"""What `winnow init` says at its end: what it found, what it could not decide, and the next command."""

import os
import shlex
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import click
from click.core import ParameterSource

from dbt_winnow.init.evidence import examples
from dbt_winnow.init.pipeline import Outcome
from dbt_winnow.init.prediction import Prediction
from dbt_winnow.init.workspace import Workspace
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.load.landing import AlreadyLoaded, Landed
from dbt_winnow.load.notes import long_notes
from dbt_winnow.terminal import counted, print_table, say

_DBT_OPTIONS = ("profiles_dir", "target", "variables")


def print_closing_words(workspace: Workspace, outcome: Outcome, context: click.Context) -> None:
    if outcome.attempts:
        say("\n".join(_landed(outcome)))
    print_table("The contract", ["field", "type", "notes"], list(_fields(outcome)))
    parts = [
        _predicted(outcome.prediction) if outcome.prediction else [],
        _listed("Left as text, for you to decide. The contract's comments give each reading:", _undecided(outcome)),
        _listed("For you to see to:", iter(outcome.notes)),
        _next_steps(workspace, outcome, context),
    ]
    for lines in map(list, parts):
        if lines:
            say("\n".join(["", *lines]))


def _listed(title: str, items: Iterator[str]) -> list[str]:
    lines = [f"  {item}" for item in items]
    return [title, *lines] if lines else []


def _landed(outcome: Outcome) -> Iterator[str]:
    source = outcome.plan.source
    landings = [(one, one.result) for one in outcome.attempts if isinstance(one.result, Landed)]
    rows = sum(landed.record.row_count for _, landed in landings)
    yield f"Landed {counted(rows, 'row')} from {counted(len(landings), 'file')} in {source.schema}.{source.table}."
    for one in outcome.attempts:
        if isinstance(one.result, AlreadyLoaded):
            yield f"{one.name} has the same content as another file, so it was left out."
    yield from (f"{one.name}: {note}" for one, landed in landings for note in long_notes(landed, one.member))


def _fields(outcome: Outcome) -> Iterator[list[str]]:
    for entry, finding in zip_longest(outcome.plan.draft.fields, outcome.findings):
        keys = entry.value
        notes = [mark for mark in ("required", "sensitive") if keys.get(mark)]
        notes += [f"written as {' or '.join(keys['formats'])}"] if finding and "formats" in keys else []
        notes += ["a code"] if finding and finding.code else ["undecided"] if finding and finding.undecided else []
        if finding and finding.trial and finding.trial.failed:
            notes.append(f"rejects {counted(finding.trial.failed, 'row')}{examples(finding, finding.failures, 3)}")
        yield [keys["name"], keys.get("type") or "text", "; ".join(notes)]


def _predicted(prediction: Prediction) -> Iterator[str]:
    reasons = prediction.reasons
    accepted, rejected = reasons[None], [(reason, rows) for reason, rows in reasons.most_common() if reason]
    split = f"{accepted:,} will be accepted and {reasons.total() - accepted:,} will be rejected"
    yield f"Of {counted(reasons.total(), 'row')}, {split}."
    yield from (f"  {reason}: {rows:,}" for reason, rows in rejected)


def _undecided(outcome: Outcome) -> Iterator[str]:
    for entry, finding in zip(outcome.plan.draft.fields, outcome.findings, strict=False):
        if finding.undecided:
            ways = " or ".join(f"{one.reading.kind} {one.reading.label}".strip() for one in finding.undecided)
            some = examples(finding, finding.overview.texts if finding.undecided[1:] else finding.failures, 2)
            yield f"{entry.value['name']}, as {ways}. {finding.doubt.capitalize()}{some}"


def _typed(context: click.Context, names: set[str]) -> str:
    """Those of these options that were given, as they could be typed again."""
    words: list[str] = []
    for option in context.command.params:
        name = option.name or ""
        if name in names and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            value = context.params[name]
            text = ",".join(f'"{one}"' if "," in one else one for one in value) if isinstance(value, tuple) else value
            words += [option.opts[0]] if isinstance(value, bool) else [option.opts[0], str(text)] * (value is not None)
    return "".join(f" {shlex.quote(word)}" for word in words)


def _next_steps(workspace: Workspace, outcome: Outcome, context: click.Context) -> Iterator[str]:
    name, source = outcome.plan.name, outcome.plan.source
    others = [path.as_posix() for path in workspace.written if path.parent != outcome.folder]
    yield f"Wrote the models in {outcome.folder.as_posix()}/{''.join(f', {path}' for path in others)}."
    yield f"Read the contract in {(outcome.folder / f'{name}.yml').as_posix()}, and then run:"
    if workspace.folder != Path.cwd():
        yield f"  cd {shlex.quote(os.path.relpath(workspace.folder))}"
    has_other_profiles = (
        Path(os.environ.get("DBT_PROFILES_DIR") or workspace.folder).resolve() != workspace.folder.resolve()
    )
    dbt = " --profiles-dir ." * has_other_profiles if workspace.is_new else _typed(context, set(_DBT_OPTIONS))
    reading = _typed(context, set(ReadOptions.__dataclass_fields__))
    load = f"  winnow load FILES --into {source.schema}.{source.table}{reading}{dbt}"
    yield from [load] * outcome.awaits_files
    yield f"  dbt deps{dbt} && dbt build{dbt}"
    if outcome.attempts:
        yield from ["For the next files, run this before `dbt build`:", load]
