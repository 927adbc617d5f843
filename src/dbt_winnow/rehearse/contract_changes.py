"""The differences between two versions of a contract. They are found by value, and only then put into words."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlglot import tokenize
from sqlglot.errors import SqlglotError

from dbt_winnow.contracts import Contract, dedupe_words, field_words, rule_words
from dbt_winnow.rehearse.findings import ContractChange

Field = Mapping[str, Any]
Rule = Mapping[str, Any]


def fields_of(contract: Contract) -> dict[str, Field]:
    return {field["name"].lower(): field for field in contract["fields"]}


def changed_fields(old: Contract, new: Contract) -> set[str]:
    old_fields, new_fields = fields_of(old), fields_of(new)
    return {key for key in new_fields | old_fields if any(_of_field(old_fields.get(key), new_fields.get(key)))}


def contract_changes(old: Contract, new: Contract, dialect: str) -> list[ContractChange]:
    old_fields, new_fields = fields_of(old), fields_of(new)
    old_rules, new_rules = _by_reason(old), _by_reason(new)
    changes = [
        change for key in new_fields | old_fields for change in _of_field(old_fields.get(key), new_fields.get(key))
    ]
    for reason in new_rules | old_rules:
        changes += _of_rules(reason, old_rules.get(reason, []), new_rules.get(reason, []), dialect)
    if _dedupe(old) != _dedupe(new):
        was, now = (one["dedupe"] and dedupe_words(one["dedupe"]) for one in (old, new))
        changes.append(ContractChange("dedupe", was, now, True))
    changes += [*_of_order("fields", old_fields, new_fields), *_of_order("rules", old_rules, new_rules)]
    if _text(old["description"]) != _text(new["description"]):
        changes.append(ContractChange("description", _text(old["description"]), _text(new["description"]), False))
    return changes


def _of_order(subject: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[ContractChange]:
    """The order decides which reason comes first."""
    was, now = [key for key in old if key in new], [key for key in new if key in old]
    if was != now:
        yield ContractChange(f"order of {subject}", ", ".join(was), ", ".join(now), False)


def _of_field(old: Field | None, new: Field | None) -> Iterator[ContractChange]:
    if not old or not new:
        field = old or new or {}
        words = f"{field['spelling']['type']}, {field_words(field)}"
        # An optional field that is added changes the meaning of no other.
        yield ContractChange(
            field["name"], words if old else None, words if new else None, bool(old or field["required"])
        )
        return
    name, before, after = new["name"], _conditions(old), _conditions(new)
    if differing := [key for key in before if before[key] != after[key]]:
        was, now = field_words(old), field_words(new)
        if was == now:
            was, now = ("; ".join(f"{key}: {side[key]!r}" for key in differing) for side in (before, after))
        yield ContractChange(f"{name}, conditions", was, now, True)
    aspects = [
        ContractChange(f"{name}, type", old["spelling"]["type"], new["spelling"]["type"], True),
        ContractChange(f"{name}, description", _text(old["description"]), _text(new["description"]), True),
        ContractChange(f"{name}, reason", old["reason"], new["reason"], False),
        ContractChange(f"{name}, name", old["name"], name, False),
    ]
    yield from (change for change in aspects if change.old != change.new)


def _conditions(field: Field) -> dict[str, Any]:
    """All that decides how a field's text is read and judged, but for its type. 1.0 is 1, and a set has no order."""
    spelling, reference = field["spelling"], field["references"]
    return {
        "from": field["from"].lower(),
        "required": field["required"],
        "bounds": {key: str(bound["value"]) for key, bound in field["bounds"].items()},
        "values": sorted({str(allowed["value"]) for allowed in field["allowed"]}),
        "ignore_case": field["ignore_case"],
        **field["limits"],
        "references": reference and (reference["lookup"], reference["field"].lower()),
        "formats": list(map("".join, spelling["formats"])),
        "decimal_mark": spelling["decimal_mark"],
        "thousands_mark": spelling["thousands_mark"],
        "texts in null_values": sorted(set(spelling["null_texts"])),
        "numbers in null_values": sorted({number["value"] for number in spelling["null_numbers"]}),
    }


def _by_reason(contract: Contract) -> dict[str, list[Rule]]:
    rules: dict[str, list[Rule]] = {}
    for rule in contract["rules"]:
        rules.setdefault(rule["reason"], []).append(rule)
    return rules


def _of_rules(reason: str, old: list[Rule], new: list[Rule], dialect: str) -> Iterator[ContractChange]:
    def meaning(rules: list[Rule]) -> list[tuple[Any, ...]]:
        return sorted((one["severity"], *(_tokens(one[key], dialect) for key in ("holds", "when"))) for one in rules)

    def words(rules: list[Rule]) -> str | None:
        each = (rule_words(rule) + (" (a warning)" if rule["severity"] == "warn" else "") for rule in rules)
        return "; ".join(sorted(each)) or None

    if meaning(old) != meaning(new):
        was, now = words(old), words(new)
        if was == now:
            was, now = (repr([(rule["holds"], rule["when"]) for rule in rules]) for rules in (old, new))
        yield ContractChange(f"rule {reason}", was, now, any(rule["severity"] == "error" for rule in old + new))


def _tokens(sql: str | None, dialect: str) -> list[tuple[str, str]]:
    """SQL without its layout and its comments."""
    try:
        return [(token.token_type.name, token.text) for token in tokenize(sql or "", read=dialect)]
    except SqlglotError:
        return [("", sql or "")]


def _dedupe(contract: Contract) -> object:
    dedupe = contract["dedupe"]
    return dedupe and (
        {name.lower() for name in dedupe["key"]},
        dedupe["keep"],
        [name.lower() for name in dedupe["order_by"]],
    )


def _text(description: object) -> str | None:
    return " ".join(str(description or "").split()) or None
