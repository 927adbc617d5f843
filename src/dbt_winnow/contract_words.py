"""A contract's conditions in words."""

import re
from collections.abc import Iterator, Sequence

from dbt_winnow.contracts import Batching, Contract, Dedupe, Field, Rule

_BOUNDS = {"min": "at least", "above": "above", "max": "at most", "below": "below"}
_MOST_VALUES = 50


def field_words(field: Field) -> str:
    return ", ".join(_conditions(field))


def _conditions(field: Field) -> Iterator[str]:
    given = field.conditions
    yield "required" if given.required else "optional"
    yield from (f"{_BOUNDS[key]} {bound.shown}" for key, bound in given.bounds.items())
    if allowed := given.values.shown:
        rest = f" and {len(allowed) - _MOST_VALUES} more" if len(allowed) > _MOST_VALUES else ""
        yield f"one of ({', '.join(allowed[:_MOST_VALUES])}{rest}){' in any case' if given.ignore_case else ''}"
    if given.pattern is not None:
        yield f"matches {given.pattern}"
    for length, words in [(given.min_length, "at least"), (given.max_length, "at most")]:
        if length is not None:
            yield f"{words} {length} characters"
    if given.references:
        yield f"in {given.references.lookup}.{given.references.column.shown}"
    if given.formats:
        yield f"written as {' or '.join(given.formats)}"
    if given.decimal_mark not in (".", None):
        yield f'decimal mark "{given.decimal_mark}"'
    if given.thousands_mark:
        yield f'thousands mark "{given.thousands_mark}"'
    if nulls := given.null_texts.shown + given.null_numbers.shown:
        yield f"missing when ({', '.join(nulls)})"
    if given.source.folded != field.name.lower():
        yield f"read from {given.source.shown}"


def rule_words(rule: Rule) -> str:
    return ", when ".join(_on_one_line(sql) for sql in (rule.holds, rule.when) if sql is not None)


def _on_one_line(sql: str) -> str:
    """Quoted text keeps its spaces."""
    return re.sub(r"""('[^']*'|"[^"]*"|`[^`]*`)|\s+""", lambda found: found[1] or " ", sql).strip()


def dedupe_words(dedupe: Dedupe) -> str:
    order = ", ".join(name.shown for name in dedupe.order_by) or "arrival"
    return f"one row for each ({', '.join(dedupe.key.shown)}): the {dedupe.keep} by {order} is kept"


def batching_words(contract: Contract) -> str | None:
    if not contract.batches:
        return None
    replaced = {"same_file": "a file replaces its earlier batches", "all": "a batch replaces all earlier ones"}
    start = "" if contract.batches.from_batch is None else f", from batch {contract.batches.from_batch} on"
    limits = ", ".join(_limits(contract.batches, contract.fields))
    parts = [limits and f"a batch has {limits}{start}", replaced.get(contract.batches.replaces or "")]
    return "; ".join(filter(None, parts)) or "no limits"


def _limits(batching: Batching, fields: Sequence[Field]) -> Iterator[str]:
    if batching.max_rejected:
        yield f"a fault in at most {batching.max_rejected.shown} of its rows"
    if batching.min_rows:
        yield f"at least {batching.min_rows} rows"
    yield from (f"no {one.name} in at most {one.max_missing.shown} of its rows" for one in fields if one.max_missing)


def promises(contract: Contract) -> list[tuple[str, str, str, str]]:
    """Rows of the subject, its type, its conditions, and what a row that breaks them gets."""
    fields = [(one.name, one.type, field_words(one), one.reason) for one in contract.fields]
    rules = [
        ("(rule)", "", rule_words(rule), rule.reason + (" (only a warning)" if rule.only_warns else ""))
        for rule in contract.rules
    ]
    dedupe = [("(dedupe)", "", dedupe_words(contract.dedupe), "DUPLICATE")] if contract.dedupe else []
    batches = [("(batches)", "", words, "BATCH_HELD")] if (words := batching_words(contract)) else []
    return [*fields, *rules, *batches, *dedupe]
