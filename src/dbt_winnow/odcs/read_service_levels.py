"""Service levels as checks."""

import re

from open_data_contract_standard.model import OpenDataContractStandard, ServiceLevelAgreementProperty

from dbt_winnow.odcs.column_types import TIMES
from dbt_winnow.odcs.draft import Draft
from dbt_winnow.odcs.notes import NoEquivalentError

# `m` could be minutes or months.
_UNITS = {
    "milliseconds": "ms|milliseconds?",
    "seconds": "s|secs?|seconds?",
    "minutes": "mins?|minutes?",
    "hours": "h|hrs?|hours?",
    "days": "d|days?",
    "weeks": "w|wks?|weeks?",
}


def read_service_levels(draft: Draft, document: OpenDataContractStandard) -> None:
    others = {name for table in document.schema_ or [] for name in (table.name, table.physicalName)} - draft.table_names
    for level in document.slaProperties or []:
        for element in (level.element or document.slaDefaultElement or "").split(","):
            table, _, name = element.strip().partition(".")
            if table not in others:
                with draft.notes.carrying(f"The service level {level.property}"):
                    _read_latency(draft, level, name if table in draft.table_names else element.strip())


def _read_latency(draft: Draft, level: ServiceLevelAgreementProperty, name: str) -> None:
    if (level.property or "").lower() not in ("latency", "ly", "freshness"):
        raise NoEquivalentError("winnow has no check for it")
    if not name:
        raise NoEquivalentError("it has no element that dates the rows")
    field = draft.field_of(name)
    if field.get("type") not in TIMES:
        raise NoEquivalentError(f"{name} is no date or timestamp")
    written = f"{level.value} {level.unit or ''}".strip()
    for unit, shape in _UNITS.items():
        if match := re.fullmatch(rf"([0-9]{{1,9}}(?:\.[0-9]+)?) *(?:{shape})", written.lower()):
            return draft.add_check("fresh", {"column_name": field["name"], "within": f"{match[1]} {unit}"})
    raise NoEquivalentError(f"{written} is not a number of {', '.join(_UNITS)}")
