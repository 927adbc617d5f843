"""What is written about a routed model and its columns, and how to know it again."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dbt_winnow.contract_words import field_words, promises
from dbt_winnow.contracts import Contract, Field
from dbt_winnow.markdown import escaped, table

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
    "_contract_version": "bigint. The version of the contract that judged the row.",
    "_packed_1": "The verdict and, for a rejected row, its text. The rejected model unpacks them.",
    "_batch_id": "The load that brought the row.",
    "_file": "The file that held the row.",
    "_row": "The place of the row in its file.",
    "_loaded_at": "When the row was loaded, in UTC.",
    "_raw_line": "The whole text of a line that could not be split.",
    "_batch_status": "text. Whether the batch of the row is accepted, released, held, replaced or withdrawn.",
    "_batch_detail": "text. Why the batch has that status.",
}
_RAW = " as it was sent, on rejected rows only."
_REJECTS, _WARNS = "Reason when broken: ", "It rejects no row. Warning when broken: "
_TYPE = r"(?:text|bigint|double|boolean|date|timestamp|decimal\(\d+,\d+\))"


@dataclass(frozen=True)
class Wording:
    # Each pair stands before and after a text: any of winnow's, and that of a field in the rejected model.
    mark: tuple[str, str]
    as_sent: tuple[str, str]
    last_line: str
    warnings: str

    def of_model(self, macro: str, classified: str, contract: Contract) -> str:
        about = f" {escaped(contract.description)}" if contract.description else ""
        first = f"{_ROLES[macro]} version {contract.version} of the contract of {escaped(classified)}.{about}"
        rows = promises(contract)
        for place, field in enumerate(contract.fields):
            if field.conditions.only_warns:
                rows[place] = (*rows[place][:3], f"{field.reason} (only a warning)")
        return "\n\n".join([self.mark[0] + first, table(_HEADER, rows), self.last_line])

    def of_columns(self, macro: str, names: Sequence[str], contract: Contract) -> dict[str, str]:
        words = {name: escaped(text) for name, text in self._own_columns.items()}
        for field in contract.fields:
            words[field.name] = self._of_field(field, self.as_sent if macro == "rejected" else ("", ""))
            words[f"raw_{field.name}"] = escaped(f"text. {field.name}{_RAW}")
        return {name: _as_paragraph(words[name].join(self.mark)) for name in names}

    def by_version(self, lines: Mapping[str, str]) -> str:
        """For a column that several versions of a model share."""
        if len(set(lines.values())) == 1:
            return next(iter(lines.values()))
        start = self.mark[0]
        return "\n\n".join(f"{start}In v{version}: {line.removeprefix(start)}" for version, line in lines.items())

    @property
    def column_pattern(self) -> str:
        """Only a line that has the whole form of one of winnow's is winnow's, whatever it starts or ends with."""
        before, after = map(re.escape, self.as_sent)
        outcome = rf"(?:{_REJECTS}|{re.escape(_WARNS)})(?:(?!\. ).)+\."
        field = rf"(?:.+\. )?(?:{before})?{_TYPE}, (?:required|optional)(?:, .+)?\. {outcome}(?:{after})?"
        own = (re.escape(escaped(one)) for one in self._own_columns.values())
        any_column = "|".join([field, rf"text\. .+{re.escape(_RAW)}", *own])
        return rf"(?:In v\S+: )?(?:{any_column})".join(map(re.escape, self.mark))

    @property
    def _own_columns(self) -> dict[str, str]:
        return _OWN_COLUMNS | {"warnings": self.warnings}

    def _of_field(self, field: Field, around: tuple[str, str]) -> str:
        about = f"{field.description.strip().removesuffix('.')}. " if field.description else ""
        outcome = _WARNS if field.conditions.only_warns else _REJECTS
        words = escaped(f"{about}{around[0]}{field.type}, {field_words(field)}. {outcome}{field.reason}.")
        start, middle, reason = words.rpartition("broken: ")
        # A full stop inside the reason would look like the end of our line, with a user's words after it.
        return start + middle + reason.replace(". ", "&#46; ") + around[1]


def _as_paragraph(line: str) -> str:
    """A field's own description may start like a heading, a quotation or a list."""
    return re.sub(r"^\d+(?=[.)] )|^[#>+=-]", lambda found: f"&#{ord(found[0][0])};{found[0][1:]}", line.lstrip())


# dbt docs shows only the first words of a column's description, so all that columns have in common comes last.
CURRENT = Wording(
    mark=("", " (winnow)"),
    as_sent=("", " This column holds the text as it was sent."),
    last_line="`winnow docs` writes this table, and the line before it.",
    warnings="text. CORRECTED, ROUNDED, and the reasons of the fields, references and rules that only warn, "
    "joined by commas.",
)
# What users' files hold from the first release.
RELEASED = Wording(
    mark=("Winnow: ", ""),
    as_sent=("The text as it was sent. It should be ", ""),
    last_line="`winnow docs` writes the text from “Winnow:” to here.",
    warnings="text. The reasons of the rules that only warn, joined by commas.",
)

_FIRST = rf"(?:{RELEASED.mark[0]})?(?:{'|'.join(_ROLES.values())}) version \d+ of the contract of .+"
_LAST = f"(?:{re.escape(CURRENT.last_line)}|{re.escape(RELEASED.last_line)})"
_OTHER = r"\((?:reference|rule|batches|dedupe)\)"
_ROW = rf"\| (?:[^|\n]+ \| {_TYPE} \| (?:required|optional)|{_OTHER} \|  \| )[^|\n]* \| [^|\n]+ \|"
COLUMN_LINE = re.compile(rf"^(?:{CURRENT.column_pattern}|{RELEASED.column_pattern})$", re.MULTILINE)
# From its first line to its last, between which a user may have written too.
MODEL_TEXT = re.compile(rf"^{_FIRST}\n(?:(?!{_FIRST}).*\n)*?{_LAST}$", re.MULTILINE)
MODEL_LINE = re.compile(rf"^(?:{_FIRST}|{re.escape(table(_HEADER, []))}|{_ROW}|{_LAST})$", re.MULTILINE)
