"""The report as Markdown, for a pull request or a CI summary. It holds no value from any row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dbt_winnow.markdown import escaped, table
from dbt_winnow.prove.results import Proof, Verdict
from dbt_winnow.report.checks import NOT_RUN
from dbt_winnow.report.contents import NO_OWNER, Report
from dbt_winnow.report.flows import Flow
from dbt_winnow.terminal import counted

MOST_ROWS = 30


def as_markdown(report: Report) -> str:
    return "\n\n".join(_parts(report)) + "\n"


def _parts(report: Report) -> Iterator[str]:
    yield f"## {escaped(report.project)}: {report.headline}"
    counts = ", ".join(f"{count:,} {status}" for status, count in report.counts.items())
    last_run = f" Last run {report.last_run:%Y-%m-%d %H:%M} UTC." if report.last_run else ""
    yield f"Checks on the target {escaped(report.target)}: {counts or 'none'}.{last_run}"
    if report.selection.words:
        left_out = counted(report.unselected_checks, "check")
        yield f"This covers only {escaped(report.selection.words)}, which leaves out {left_out}."

    held = [
        [
            *(flow.owner or NO_OWNER, flow.model, batch.id, batch.file, f"{batch.rows:,}", f"{batch.faulty_rows:,}"),
            batch.problem,
            " or ".join(command + report.target_option for command in batch.commands(flow.model)),
        ]
        for flow, batch in report.held
    ]
    yield from _capped(["Owner", "Model", "Held batch", "File", "Rows", "With a fault", "Why", "To settle it"], held)

    builds = [
        [one.owner or NO_OWNER, one.kind, one.name, f"{one.run_at:%Y-%m-%d %H:%M}"] for one in report.failed_builds
    ]
    yield from _capped(["Owner", "Failed", "Name", "When (UTC)"], builds)

    troubled = [check for checks in report.troubles.values() for check in checks]
    unknown = [check for check in report.checks if check.status in ("skipped", NOT_RUN) and not check.needs_attention]
    rows = [
        [
            *(check.owner or NO_OWNER, check.status, check.model, check.label),
            check.last.row_count if check.last else None,
            f"{check.since:%Y-%m-%d %H:%M}" if check.since and check.needs_attention else None,
        ]
        for check in troubled + unknown
    ]
    yield from _capped(["Owner", "Status", "Model", "Check", "Count", "Failing since (UTC)"], rows)
    for flow in report.flows:
        yield from _flow(flow)
    if report.proof:
        yield from _proof(report.proof)


def _flow(flow: Flow) -> Iterator[str]:
    yield f"### Routing of {escaped(flow.model)}"
    if flow.accepted is not None:
        yield (
            f"{flow.inputs:,} inputs: {flow.accepted:,} accepted and {flow.rejected:,} rejected "
            f"({flow.filtered:,} filtered, {flow.duplicates:,} duplicate)."
        )
    yield from (f"Note: {escaped(note)}" for note in flow.notes)
    rows = [[reason.name, f"{reason.rows:,}", reason.causes[0][0]] for reason in flow.reasons]
    yield from _capped(["Reason", "Rows", "Most often"], rows)


def _proof(proof: Proof) -> Iterator[str]:
    counts = Counter(check.verdict for check in proof.checks)
    yield "### Proof"
    yield f"{', '.join(f'{counts[verdict]} {verdict}' for verdict in Verdict)}. Blind spots: {len(proof.blind_spots)}."
    rows = [[check.verdict, check.model, check.label] for check in proof.checks if check.verdict != Verdict.PROVEN]
    yield from _capped(["Verdict", "Model", "Check"], rows)


def _capped(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    if rows:
        yield table(header, rows[:MOST_ROWS])
    if len(rows) > MOST_ROWS:
        yield f"The HTML report lists {len(rows) - MOST_ROWS:,} more."
