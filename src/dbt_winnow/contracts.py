"""A contract as a value, with its defaults filled in. The package reads and checks it, and this only holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Constant:
    """1.0 equals 1, though each is shown as it was written."""

    value: str
    shown: str = field(compare=False)

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        return cls(str(read["value"]), read["shown"])


@dataclass(frozen=True)
class Name:
    """Of a column, in which letter case means nothing."""

    folded: str
    shown: str = field(compare=False)

    @classmethod
    def of(cls, name: str) -> Self:
        return cls(name.lower(), name)


@dataclass(frozen=True, eq=False)
class Choices:
    """Shown in their order, and compared as a set."""

    members: tuple[Constant, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices) and set(self.members) == set(other.members)

    @property
    def shown(self) -> list[str]:
        return [member.shown for member in self.members]


@dataclass(frozen=True)
class Reference:
    lookup: str
    column: Name


@dataclass(frozen=True)
class Conditions:
    """All that decides how a field's text is read and judged, but for its type."""

    source: Name
    required: bool
    bounds: Mapping[str, Constant]
    values: Choices
    ignore_case: bool
    pattern: str | None
    min_length: int | None
    max_length: int | None
    references: Reference | None
    formats: tuple[str, ...]
    decimal_mark: str | None
    thousands_mark: str | None
    null_texts: Choices
    null_numbers: Choices

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        spelling, reference = read["spelling"], read["references"]
        return cls(
            source=Name.of(read["from"]),
            required=read["required"],
            bounds={key: Constant.of(bound) for key, bound in read["bounds"].items()},
            values=Choices(tuple(map(Constant.of, read["allowed"]))),
            ignore_case=read["ignore_case"],
            **read["limits"],
            references=reference and Reference(reference["lookup"], Name.of(reference["field"])),
            formats=tuple(map("".join, spelling["formats"])),
            decimal_mark=spelling["decimal_mark"],
            thousands_mark=spelling["thousands_mark"],
            null_texts=Choices(tuple(Constant(text, text) for text in spelling["null_texts"])),
            null_numbers=Choices(tuple(map(Constant.of, spelling["null_numbers"]))),
        )


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    conditions: Conditions
    reason: str
    description: str | None
    max_missing: Constant | None
    is_sensitive: bool

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        name, type_name, limit = read["name"], read["spelling"]["type"], _share(read["max_missing"])
        return cls(name, type_name, Conditions.of(read), read["reason"], _description(read), limit, read["sensitive"])


@dataclass(frozen=True)
class Rule:
    reason: str
    holds: str
    when: str | None
    only_warns: bool

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        return cls(read["reason"], read["holds"], read["when"], read["severity"] == "warn")


@dataclass(frozen=True)
class Dedupe:
    key: Choices
    keep: str
    order_by: tuple[Name, ...]

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        key = Choices(tuple(Constant(name.lower(), name) for name in read["key"]))
        return cls(key, read["keep"], tuple(map(Name.of, read["order_by"])))


@dataclass(frozen=True)
class Batching:
    max_rejected: Constant | None
    min_rows: int | None
    from_batch: int | None
    replaces: str | None

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        return cls(_share(read["max_rejected"]), read["min_rows"], read["from_batch"], read["replaces"])


@dataclass(frozen=True)
class Contract:
    version: int
    fields: tuple[Field, ...]
    rules: tuple[Rule, ...]
    dedupe: Dedupe | None
    description: str | None
    batches: Batching | None = None

    @classmethod
    def of(cls, read: Mapping[str, Any]) -> Self:
        """From what the package's reader gives."""
        return cls(
            read["version"],
            tuple(map(Field.of, read["fields"])),
            tuple(map(Rule.of, read["rules"])),
            read["dedupe"] and Dedupe.of(read["dedupe"]),
            _description(read),
            read["batches"] and Batching.of(read["batches"]),
        )

    @property
    def by_name(self) -> dict[str, Field]:
        """Its fields, by their names in lower case."""
        return {one.name.lower(): one for one in self.fields}


def _description(read: Mapping[str, Any]) -> str | None:
    return str(read["description"]) if read["description"] else None


def _share(written: str | None) -> Constant | None:
    return None if written is None else Constant(repr(float(written)), written)
