"""A contract, and its conditions in words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from dbt_winnow.nodes import Nodes, name_of
from dbt_winnow.project import dbt_errors

_BOUNDS = {"min": "at least", "above": "above", "max": "at most", "below": "below"}
_MOST_VALUES = 50

# As the package's `_contract` macro reads it, with its defaults filled in.
Contract = Mapping[str, Any]


def contract_of(nodes: Nodes, classified: Any) -> Contract:
    with dbt_errors(f"read the contract of {name_of(classified)}"):
        return dict(nodes.macros["_contract"](nodes.as_dict(classified)))


def field_words(field: Mapping[str, Any]) -> str:
    return ", ".join(_conditions(field))


def _conditions(field: Mapping[str, Any]) -> Iterator[str]:
    spelling, limits = field["spelling"], field["limits"]
    yield "required" if field["required"] else "optional"
    yield from (f"{_BOUNDS[key]} {bound['shown']}" for key, bound in field["bounds"].items())
    if allowed := [value["shown"] for value in field["allowed"]]:
        rest = f" and {len(allowed) - _MOST_VALUES} more" if len(allowed) > _MOST_VALUES else ""
        yield f"one of ({', '.join(allowed[:_MOST_VALUES])}{rest}){' in any case' if field['ignore_case'] else ''}"
    if limits["pattern"] is not None:
        yield f"matches {limits['pattern']}"
    for key, words in [("min_length", "at least"), ("max_length", "at most")]:
        if limits[key] is not None:
            yield f"{words} {limits[key]} characters"
    if field["references"]:
        yield "in {lookup}.{field}".format(**field["references"])
    if spelling["formats"]:
        yield f"written as {' or '.join(map(''.join, spelling['formats']))}"
    for key, default in [("decimal_mark", "."), ("thousands_mark", None)]:
        if spelling[key] not in (default, None):
            yield f'{key.replace("_", " ")} "{spelling[key]}"'
    if nulls := [*spelling["null_texts"], *(number["shown"] for number in spelling["null_numbers"])]:
        yield f"missing when ({', '.join(nulls)})"
    if field["from"].lower() != field["name"].lower():
        yield f"read from {field['from']}"


def rule_words(rule: Mapping[str, Any]) -> str:
    return ", when ".join(_on_one_line(sql) for sql in (rule["holds"], rule["when"]) if sql is not None)


def _on_one_line(sql: str) -> str:
    """Quoted text keeps its spaces."""
    return re.sub(r"""('[^']*'|"[^"]*"|`[^`]*`)|\s+""", lambda found: found[1] or " ", sql).strip()


def dedupe_words(dedupe: Mapping[str, Any]) -> str:
    order = ", ".join(dedupe["order_by"]) or "arrival"
    return f"one row for each ({', '.join(dedupe['key'])}): the {dedupe['keep']} by {order} is kept"


def promises(contract: Contract) -> list[tuple[str, str, str, str]]:
    """Rows of the subject, its type, its conditions, and what a row that breaks them gets."""
    fields = [(one["name"], one["spelling"]["type"], field_words(one), one["reason"]) for one in contract["fields"]]
    rules = [
        ("(rule)", "", rule_words(rule), rule["reason"] + (" (only a warning)" if rule["severity"] == "warn" else ""))
        for rule in contract["rules"]
    ]
    dedupe = [("(dedupe)", "", dedupe_words(contract["dedupe"]), "DUPLICATE")] if contract["dedupe"] else []
    return [*fields, *rules, *dedupe]
