"""What is written about a routed model and its columns, and how it sits beside the user's own text."""

import re
from collections.abc import Sequence

from dbt_winnow.contracts import Contract, field_words, promises
from dbt_winnow.markdown import escaped, table

_MARK = "Winnow: "
_END = "`winnow docs` writes the text from “Winnow:” to here."
_OURS = re.compile(rf"(?:\n\n|^){_MARK}(?:(?:(?!\n{_MARK}).)*?{re.escape(_END)}|[^\n]*)", re.DOTALL | re.MULTILINE)
_ROLES = {
    "classify": "Every input, judged by",
    "accepted": "Every row here keeps",
    "rejected": "Every row here breaks",
}
_OWN_COLUMNS = {
    "input_id": "bigint. Identifies and orders the arrival.",
    "reject_reason": "text. The first reason for which the row is rejected.",
    "all_reasons": "text. Every such reason, joined by commas.",
    "reject_detail": "text. Which field broke which condition.",
    "duplicate_of": "bigint. For a duplicate, the input_id of the row that was kept.",
    "warnings": "text. The reasons of the rules that only warn, joined by commas.",
    "_contract_version": "bigint. The version of the contract that judged the row.",
    "_batch_id": "The load that brought the row.",
    "_file": "The file that held the row.",
    "_row": "The place of the row in its file.",
    "_loaded_at": "When the row was loaded, in UTC.",
    "_raw_line": "The whole text of a line that could not be split.",
}


def of_model(macro: str, classified: str, contract: Contract) -> str:
    about = f" {escaped(contract['description'])}" if contract["description"] else ""
    return "\n\n".join(
        [
            f"{_MARK}{_ROLES[macro]} version {contract['version']} of the contract of {escaped(classified)}.{about}",
            table(["Field", "Type", "Conditions", "Reason when broken"], promises(contract)),
            _END,
        ]
    )


def of_columns(macro: str, names: Sequence[str], contract: Contract) -> dict[str, str]:
    words = dict(_OWN_COLUMNS)
    for field in contract["fields"]:
        about = f"{str(field['description']).strip().removesuffix('.')}. " if field["description"] else ""
        typed = f"{field['spelling']['type']}, {field_words(field)}. Reason when broken: {field['reason']}."
        words[field["name"]] = about + (
            f"The text as it was sent. It should be {typed}" if macro == "rejected" else typed
        )
        words[f"raw_{field['name']}"] = f"text. {field['name']} as it was sent, on rejected rows only."
    return {name: _MARK + escaped(words[name]) for name in names}


def merged(description: str, ours: str) -> str:
    """The description with our part replaced, or added at its end. With no part of ours, it is the user's alone."""
    found = _OURS.search(description)
    before, after = (description[: found.start()], description[found.end() :]) if found else (description, "")
    if found and ours and found[0].lstrip("\n") == ours:
        return description
    return "\n\n".join(filter(None, [before.rstrip("\n"), ours, after.strip("\n")]))
