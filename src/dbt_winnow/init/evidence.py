"""A column's evidence in words. No value of a sensitive column is among them."""

from collections.abc import Iterator

from dbt_winnow.init.columns import Finding, is_contact
from dbt_winnow.init.readings import Texts
from dbt_winnow.init.survey import Trial
from dbt_winnow.init.yaml_writing import flow
from dbt_winnow.terminal import counted

_MOST_SHOWN = 5
_MOST_CHARACTERS = 40


def examples(finding: Finding, texts: Texts, most: int = _MOST_SHOWN) -> str:
    """After a colon, or nothing if none may be shown."""
    # A line whose cells have slipped can put an address into any column.
    allowed = [] if finding.is_sensitive else [text for text in texts if not is_contact(text)]
    shown = sorted(allowed, key=lambda text: (-texts[text], text))[:most]
    quoted = [repr(text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}...") for text in shown]
    return f": {', '.join(quoted)}{' and others' * (len(texts) > len(shown))}" if shown else ""


def evidence(finding: Finding, rows: int) -> Iterator[str]:
    """Sentences, each for a line of its own."""
    missing = f"Missing in {rows - finding.filled:,} of {counted(rows, 'row')}." if finding.filled < rows else ""
    if not finding.overview.present:
        yield "It is empty in every row, so its type is not known."
    elif finding.trial:
        yield f"{_conversions(finding, finding.trial)} {missing or 'Never missing.'}"
        yield from _cautions(finding, finding.trial)
    else:
        some = finding.failures if "letters" in finding.code else finding.overview.texts
        texts = counted(finding.overview.distinct, "different text") + examples(finding, some, 3)
        yield f"{texts}. {missing or 'Never missing.'}"
        yield from [f"It stays text, since {finding.code}."] if finding.code else []
    if finding.undecided:
        yield f"UNDECIDED: {finding.doubt}, so it is text for now. To read it as a value, add the keys of a line:"
        for one in finding.undecided:
            meaning = ", ".join(filter(None, [one.reading.label, f"{one.converted:,} convert", _span(finding, one)]))
            yield f"  {flow(one.reading.keys)[1:-1]}   ({meaning})"
    if finding.is_sensitive:
        yield "It seems to be about people, so its values are kept out of what winnow prints."


def _span(finding: Finding, trial: Trial) -> str:
    if finding.is_sensitive or trial.least is None:
        return ""
    least, most = (
        f"{one:f}".rstrip("0").rstrip(".") if trial.reading.kind == "decimal" and "." in f"{one:f}" else str(one)
        for one in (trial.least, trial.most)
    )
    return f"from {least} to {most}"


def _conversions(finding: Finding, trial: Trial) -> str:
    how_many = f"{trial.converted:,} of {finding.filled:,}" if trial.failed else f"All {trial.converted:,}"
    return ", ".join(filter(None, [f"{how_many} values convert", _span(finding, trial)])) + "."


def _cautions(finding: Finding, trial: Trial) -> Iterator[str]:
    keys, formats = trial.reading.keys, "".join(trial.reading.keys.get("formats", []))
    if trial.failed:
        yield f"{counted(trial.failed, 'row')} will be rejected{examples(finding, finding.failures)}."
    if trial.reading.is_time and trial.reading.label:
        yield f"The values are real days only {trial.reading.label}."
    if "round" in keys:
        yield "Some have more digits than the type holds, and are rounded with a warning."
    if "%y" in formats and "years_from" not in keys:
        yield "Two-digit years are read as 1969 to 2068. If that is wrong, set `years_from`."
    has_zone = "epoch" in formats or all(
        text.endswith(("Z", "UTC", "GMT")) or {"+", "-"} & set(text.rpartition(":")[0][-4:] + text[-5:])
        for text in finding.overview.texts
        if ":" in text
    )
    if trial.reading.kind == "timestamp" and ("excel" in formats or not has_zone):
        yield "Times without a zone are taken as UTC. If they are local, set `timezone`."
