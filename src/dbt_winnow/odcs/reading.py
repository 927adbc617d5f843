"""One object of an ODCS document, as a contract and checks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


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
    """Raises WinnowError. Without `object_name`, the document must have only one object."""
    # The standard's model and schema take a while to load, which no other command should wait for.
    from dbt_winnow.odcs.read_object import read_object

    return Imported(*read_object(path, object_name))
