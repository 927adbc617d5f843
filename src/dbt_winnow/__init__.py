"""The Python harness of the winnow dbt package."""

from dbt_winnow.errors import WinnowError
from dbt_winnow.prove.prover import Prover
from dbt_winnow.prove.results import BlindSpot, CheckProof, Expectation, Outcome, Proof, Verdict
from dbt_winnow.prove.written import Copy, Delete, Insert, Sql, Update

__all__ = [
    "BlindSpot",
    "CheckProof",
    "Copy",
    "Delete",
    "Expectation",
    "Insert",
    "Outcome",
    "Proof",
    "Prover",
    "Sql",
    "Update",
    "Verdict",
    "WinnowError",
]
