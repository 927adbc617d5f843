"""Rows for display, within a size that keeps a report small."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from dbt_winnow.engines import Rows

MOST_CHARACTERS = 200
MOST_COLUMNS = 40


@dataclass(frozen=True)
class Sample:
    """None is NULL."""

    names: Sequence[str]
    rows: Sequence[Sequence[str | None]]

    @classmethod
    def of(cls, rows: Rows) -> "Sample":
        return cls(rows.names[:MOST_COLUMNS], [[shown(value) for value in row[:MOST_COLUMNS]] for row in rows.values])

    @property
    def size(self) -> int:
        """About the bytes that it takes as HTML."""
        return sum(len(ascii(cell)) + 10 for row in [self.names, *self.rows] for cell in row)


def shown(value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC)
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}… ({len(text):,} characters)"


def plotted(value: Any) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
