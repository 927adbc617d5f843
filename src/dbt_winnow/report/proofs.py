"""The file that `winnow prove --json` wrote."""

from pathlib import Path

import msgspec

from dbt_winnow.errors import WinnowError
from dbt_winnow.prove.results import Proof


def read_proof(file: Path) -> Proof:
    try:
        return msgspec.json.decode(file.read_text(encoding="utf-8-sig"), type=Proof)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise WinnowError(f"{file} is not what `winnow prove --json` writes: {error}. Write it again.") from error
