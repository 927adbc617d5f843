"""What is written about a routed model and its columns, and how to know it again."""

import re
from collections.abc import Mapping, Sequence

from dbt_winnow.contract_words import field_words, promises
from dbt_winnow.contracts import Contract
from dbt_winnow.markdown import escaped, table

_MARK = "Winnow: "
_END = "`winnow docs` writes the text from “Winnow:” to here."
_HEADER = ["Field", "Type", "Conditions", "Reason when broken"]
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
    "_batch_status": "text. Whether the batch of the row is accepted, released, held, replaced or withdrawn.",
    "_batch_detail": "text. Why the batch has that status.",
}
_SENT = "The text as it was sent. It should be "
_RAW = " as it was sent, on rejected rows only."

# Only a line that has the whole form of one of winnow's is winnow's, whatever it starts with.
_TYPE = r"(?:text|bigint|double|boolean|date|timestamp|decimal\(\d+,\d+\))"
_FIELD = rf"(?:.+\. )?(?:{_SENT})?{_TYPE}, (?:required|optional)(?:, .+)?\. Reason when broken: (?:(?!\. ).)+\."
_COLUMN = "|".join(
    [_FIELD, rf"text\. .+{re.escape(_RAW)}", *(re.escape(escaped(one)) for one in _OWN_COLUMNS.values())]
)
_MODEL = rf"(?:{'|'.join(_ROLES.values())}) version \d+ of the contract of .+"
_OTHER = r"\((?:reference|rule|batches|dedupe)\)"
_ROW = rf"\| (?:[^|\n]+ \| {_TYPE} \| (?:required|optional)|{_OTHER} \|  \| )[^|\n]* \| [^|\n]+ \|"
COLUMN_LINE = re.compile(rf"^{_MARK}(?:In v\S+: )?(?:{_COLUMN})$", re.MULTILINE)
# From its first line to its last, between which a user may have written too.
MODEL_TEXT = re.compile(rf"^{_MARK}{_MODEL}\n(?:(?!{_MARK}{_MODEL}).*\n)*?{re.escape(_END)}$", re.MULTILINE)
MODEL_LINE = re.compile(
    rf"^(?:{_MARK}{_MODEL}|{re.escape(table(_HEADER, []))}|{_ROW}|{re.escape(_END)})$", re.MULTILINE
)


def of_model(macro: str, classified: str, contract: Contract) -> str:
    about = f" {escaped(contract.description)}" if contract.description else ""
    return "\n\n".join(
        [
            f"{_MARK}{_ROLES[macro]} version {contract.version} of the contract of {escaped(classified)}.{about}",
            table(_HEADER, promises(contract)),
            _END,
        ]
    )


def of_columns(macro: str, names: Sequence[str], contract: Contract) -> dict[str, str]:
    words = dict(_OWN_COLUMNS)
    for field in contract.fields:
        about = f"{field.description.strip().removesuffix('.')}. " if field.description else ""
        typed = f"{field.type}, {field_words(field)}. Reason when broken: {field.reason}."
        words[field.name] = about + (_SENT + typed if macro == "rejected" else typed)
        words[f"raw_{field.name}"] = f"text. {field.name}{_RAW}"
    # A full stop inside the reason would look like the end of our line, with a user's words after it.
    lines = {name: escaped(words[name]).rpartition("broken: ") for name in names}
    return {
        name: _MARK + start + mark + (end.replace(". ", "&#46; ") if mark else end)
        for name, (start, mark, end) in lines.items()
    }


def by_version(lines: Mapping[str, str]) -> str:
    """For a column that several versions of a model share."""
    if len(set(lines.values())) == 1:
        return next(iter(lines.values()))
    return "\n\n".join(f"{_MARK}In v{version}: {line.removeprefix(_MARK)}" for version, line in lines.items())
