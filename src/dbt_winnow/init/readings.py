"""Ways to read a column, proposed from some of its values. The warehouse then tries each on every row."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# Some trimmed texts of a column, each with its number of rows.
Texts = Counter[str]


@dataclass(frozen=True)
class Reading:
    # Those of a field in a contract.
    keys: Mapping[str, Any]
    # Tells it from the other readings of its type.
    label: str = ""

    @property
    def kind(self) -> str:
        return str(self.keys["type"]).partition("(")[0]

    @property
    def is_number(self) -> bool:
        return self.kind in ("bigint", "decimal", "double")

    @property
    def is_time(self) -> bool:
        return self.kind in ("date", "timestamp")
