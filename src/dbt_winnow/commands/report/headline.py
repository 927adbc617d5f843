"""A report's first line, which must never look better than the run."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dbt_winnow.core.results.builds import Build
from dbt_winnow.core.results.checks import ReportedCheck
from dbt_winnow.core.terminal import counted


def headline(
    checks: Sequence[ReportedCheck],
    builds: Sequence[Build],
    refused: int,
    held: int,
    of_tables: Sequence[str],
    *,
    is_part: bool,
) -> str:
    failed = [f"{counted(count, kind)} failed" for kind, count in Counter(build.kind for build in builds).items()]
    if held:
        failed.insert(0, f"{counted(held, 'batch')} {'is' if held == 1 else 'are'} held")
    if refused:
        failed.insert(0, f"{counted(refused, 'file')} {'was' if refused == 1 else 'were'} refused")
    doubts = [*_of_the_others(checks), *of_tables]
    if checks and not failed and not doubts and all(check.status == "pass" for check in checks):
        return "Every selected check passed" if is_part else "Every check passed"
    noun = "selected check" if is_part else "check"
    none = "no check is selected" if is_part else "the project has no checks"
    words = "; ".join([*failed, _of_the_last_run(checks, noun) if checks else none, *doubts])
    return words[0].upper() + words[1:]


def _of_the_last_run(checks: Sequence[ReportedCheck], noun: str) -> str:
    selected = [check for check in checks if check.was_selected]
    if troubled := sum(check.needs_attention for check in selected):
        return f"{troubled:,} of {counted(len(selected), noun)} {'needs' if troubled == 1 else 'need'} attention"
    if not selected:
        return f"no {noun} was in the last run" if any(check.last for check in checks) else f"no {noun} has run"
    if skipped := sum(check.status == "skipped" for check in selected):
        return f"{skipped:,} of {counted(len(selected), noun)} {'was' if skipped == 1 else 'were'} skipped"
    return f"{counted(len(selected), noun)} passed"


def _of_the_others(checks: Sequence[ReportedCheck]) -> Iterator[str]:
    others = [check for check in checks if not check.was_selected]
    if others and len(others) < len(checks):
        yield f"{len(others):,} did not run"
    if troubled := sum(check.needs_attention for check in others):
        yield f"{troubled:,} still {'needs' if troubled == 1 else 'need'} attention from an earlier run"
