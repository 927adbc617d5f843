"""The differences between two versions of a contract."""

from collections.abc import Iterator, Mapping
from typing import Any

from dbt_winnow.contracts import Contract, dedupe_words, field_words, rule_words
from dbt_winnow.rehearse.findings import ContractChange

Field = Mapping[str, Any]


def fields_of(contract: Contract) -> dict[str, Field]:
    return {field["name"].lower(): field for field in contract["fields"]}


def contract_changes(old: Contract, new: Contract) -> list[ContractChange]:
    old_fields, new_fields = fields_of(old), fields_of(new)
    changes = [
        change for key in {**new_fields, **old_fields} for change in _of_field(old_fields.get(key), new_fields.get(key))
    ]
    old_rules, new_rules = _rules(old), _rules(new)
    for reason in {**new_rules, **old_rules}:
        was, now = (sorted(rules.get(reason, [])) for rules in (old_rules, new_rules))
        if was != now:
            words = ["; ".join(text for text, _ in rules) or None for rules in (was, now)]
            changes.append(
                ContractChange(f"rule {reason}", words[0], words[1], any(rejects for _, rejects in was + now))
            )

    def shared_order(fields: Mapping[str, Field]) -> str:
        return ", ".join(key for key in fields if key in old_fields and key in new_fields)

    others = [
        ContractChange("dedupe", _dedupe(old), _dedupe(new), True),
        ContractChange("order of fields", shared_order(old_fields), shared_order(new_fields), False),
        ContractChange("description", _text(old["description"]), _text(new["description"]), False),
    ]
    return changes + [change for change in others if change.old != change.new]


def _of_field(old: Field | None, new: Field | None) -> Iterator[ContractChange]:
    if not old or not new:
        field = old or new or {}
        words = f"{field['spelling']['type']}, {field_words(field)}"
        # An optional field that is added changes the meaning of no other.
        yield ContractChange(
            field["name"], words if old else None, words if new else None, bool(old or field["required"])
        )
        return
    name = new["name"]
    if _conditions(old) != _conditions(new):
        yield ContractChange(f"{name}, conditions", field_words(old), field_words(new), True)
    aspects = [
        ContractChange(f"{name}, type", old["spelling"]["type"], new["spelling"]["type"], True),
        ContractChange(f"{name}, description", _text(old["description"]), _text(new["description"]), True),
        ContractChange(f"{name}, reason", old["reason"], new["reason"], False),
    ]
    yield from (change for change in aspects if change.old != change.new)


def _conditions(field: Field) -> tuple[str, list[str]]:
    """The words cut a long list of values short, and its order means nothing."""
    return field_words({**field, "allowed": []}) + str(field["ignore_case"]), sorted(
        value["shown"] for value in field["allowed"]
    )


def _rules(contract: Contract) -> dict[str, list[tuple[str, bool]]]:
    """By reason: each in words, and whether it rejects."""
    rules: dict[str, list[tuple[str, bool]]] = {}
    for rule in contract["rules"]:
        rejects = rule["severity"] == "error"
        rules.setdefault(rule["reason"], []).append((rule_words(rule) + ("" if rejects else " (a warning)"), rejects))
    return rules


def _dedupe(contract: Contract) -> str | None:
    return dedupe_words(contract["dedupe"]) if contract["dedupe"] else None


def _text(description: object) -> str | None:
    return " ".join(str(description or "").split()) or None
