"""A contract's types, and the standard's logical and physical ones."""

import re

from open_data_contract_standard.model import SchemaProperty

from dbt_winnow.odcs.notes import Notes

NUMBERS = ("bigint", "decimal", "double")
TIMES = ("date", "timestamp")
LOGICAL_TYPES = {
    "text": "string",
    "bigint": "integer",
    "decimal": "number",
    "double": "number",
    "boolean": "boolean",
    "date": "date",
    "timestamp": "timestamp",
}
_PHYSICAL_TYPES = {
    "text": "text|string|n?(var)?char.*|character.*",
    "bigint": "u?(tiny|small|medium|big)?int(eger|[0-9]+)?|(small|big)?serial|long|short",
    "decimal": "(big)?(decimal|numeric)|number",
    "double": "double.*|float[0-9]*|real",
    "boolean": "bool(ean)?",
    "date": "date",
    "timestamp": "timestamp.*|(small)?datetime.*",
}
_WIDE_INTEGERS = {"u64": "decimal(20,0)", "i128": "decimal(38,0)", "u128": "decimal(38,0)"}
# A double would change digits in silence, where this rejects the row.
_ANY_NUMBER = "decimal(38,9)"


def kind_of(type_name: str) -> str:
    return type_name.partition("(")[0]


def kind_of_physical(physical: object) -> str | None:
    word = kind_of(str(physical)).strip().lower()
    return next((kind for kind, shape in _PHYSICAL_TYPES.items() if re.fullmatch(shape, word)), None)


def read_type(column: SchemaProperty, notes: Notes) -> str:
    """The logical type decides, and the physical one narrows it."""
    logical, physical = column.logicalType, kind_of_physical(column.physicalType)
    bits = (column.logicalTypeOptions or {}).get("format")
    decimal = _decimal_type(column.physicalType) if physical == "decimal" else None
    if logical == "number":
        if decimal or physical in ("bigint", "double") or bits:
            return decimal or ("bigint" if physical == "bigint" else "double")
        notes.add(
            f"{column.name} is a number with no size of up to 38 digits, so it is {_ANY_NUMBER}, "
            "which rejects a value with more digits."
        )
        return _ANY_NUMBER
    if logical == "integer" and decimal and decimal.endswith(",0)"):
        return decimal
    kind = next((kind for kind, name in LOGICAL_TYPES.items() if name == logical), None)
    if kind is None:
        notes.leave_out(f"The type {logical} of {column.name}, with all that describes it,", "the field is text")
        return "text"
    type_name = _WIDE_INTEGERS.get(str(bits), kind) if kind == "bigint" else kind
    # A sender's file holds every type as text.
    if physical not in (None, "text", kind):
        why = f"its logical type is {logical}, so the field is {type_name}"
        notes.leave_out(f"The physical type {column.physicalType} of {column.name}", why)
    return type_name


def physical_length(column: SchemaProperty) -> int | None:
    size = re.search(r"\(\s*([0-9]{1,9})\s*\)", column.physicalType or "")
    return int(size[1]) if size and kind_of_physical(column.physicalType) == "text" else None


def _decimal_type(physical: str | None) -> str | None:
    size = re.search(r"\(\s*([0-9]{1,3})\s*(?:,\s*([0-9]{1,3})\s*)?\)", physical or "")
    precision, scale = map(int, size.groups("0")) if size else (0, 0)
    return f"decimal({precision},{scale})" if 1 <= precision <= 38 and scale <= precision else None
