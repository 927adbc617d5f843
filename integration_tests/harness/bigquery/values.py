"""The evaluator's types and values, as Google's client gives them."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from google.cloud.bigquery import SchemaField
from zetasql.wasi._pb2.zetasql.public.type_pb2 import TypeKind

NAMES = {"INT64": "INTEGER", "DOUBLE": "FLOAT", "BOOL": "BOOLEAN", "STRUCT": "RECORD"}
DATETIME = (14, 4, 5, 5, 6, 6)


def field_of(name, kind, mode="NULLABLE"):
    word = TypeKind.Name(kind.type_kind).removeprefix("TYPE_")
    if word == "ARRAY":
        return field_of(name, kind.array_type.element_type, "REPEATED")
    members = [field_of(one.field_name, one.field_type) for one in kind.struct_type.field]
    return SchemaField(name, NAMES.get(word, word), mode, fields=members)


def bits(number, *widths):
    """The fields of a packed number, the lowest last."""
    found = []
    for width in reversed(widths):
        number, part = divmod(number, 2**width)
        found.insert(0, part)
    return found


def decimal_of(packed, scale):
    digits = str(abs(number := int.from_bytes(packed, "little", signed=True))).zfill(scale + 1)
    return Decimal(f"{'-' * (number < 0)}{digits[:-scale]}.{digits[-scale:]}".rstrip("0"))


def value_of(cell, field):
    kind = cell.WhichOneof("value")
    held = getattr(cell, kind) if kind else None
    readers = {
        "array_value": lambda: [value_of(one, field) for one in held.element],
        "struct_value": lambda: {one.name: value_of(held.field[at], one) for at, one in enumerate(field.fields)},
        "date_value": lambda: date(1970, 1, 1) + timedelta(days=held),
        "datetime_value": lambda: datetime(*bits(held.bit_field_datetime_seconds, *DATETIME), held.nanos // 1000),
        "time_value": lambda: time(*bits(held >> 30, 5, 6, 6), held % 2**30 // 1000),
        "timestamp_value": lambda: held.ToDatetime(UTC),
        "numeric_value": lambda: decimal_of(held, 9),
        "bignumeric_value": lambda: decimal_of(held, 38),
    }
    return readers.get(kind, lambda: held)()
