"""What the first build will do. The package's own routing is run on the rows, and nothing is stored."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dbt_winnow.engines import Engine
from dbt_winnow.package import Package

_NO_FAULTS = (None, "DUPLICATE", "DELETED")


@dataclass(frozen=True)
class Prediction:
    # The rows of each batch, by their reason. None stands for the accepted ones.
    batches: Mapping[Any, Counter[str | None]]

    @property
    def reasons(self) -> Counter[str | None]:
        return sum(self.batches.values(), Counter())

    @property
    def rows_and_faults(self) -> list[tuple[int, int]]:
        return [
            (reasons.total(), sum(rows for reason, rows in reasons.items() if reason not in _NO_FAULTS))
            for reasons in self.batches.values()
        ]


def predict(engine: Engine, package: Package, contract: Mapping[str, Any], relation: str) -> Prediction:
    types = package.column_types(relation)
    # Neither number changes how many rows get each reason.
    lacking = {name: "bigint" for name in ("input_id", "_batch_id") if name not in map(str.lower, types)}
    added = "".join(f", {engine.constant(1, 'bigint')} as {name}" for name in lacking)
    judging = package.judging(
        contract, f"(select given.*{added} from {relation} as given) as given_rows", types | lacking
    )
    batches: dict[Any, Counter[str | None]] = {}
    query = (
        f"select _batch_id, reject_reason, count(*) from (\n{judging}\n) as judged group by _batch_id, reject_reason"
    )
    for batch, reason, rows in engine.run(query):
        batches.setdefault(batch, Counter())[reason] = int(rows)
    return Prediction(batches)
