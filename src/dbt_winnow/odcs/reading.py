"""One object of an ODCS document, as a contract and checks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt_winnow.errors import WinnowError


@dataclass(frozen=True)
class Imported:
    # The schema object's, as the document has it.
    name: str
    owner: str | None
    # A data_contract as plain values. Nothing here is escaped for Jinja.
    contract: dict[str, Any]
    # The members of a suite on the clean model.
    checks: list[dict[str, Any]]
    # A sentence for each thing that was not carried over, and for each that was and that a person must read.
    left_out: list[str]


def read_odcs(path: Path, object_name: str | None) -> Imported:
    raise WinnowError(f"winnow cannot read ODCS documents such as {path} yet.")
