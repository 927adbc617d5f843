"""Which files and batches a contract's rejected rows came from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dbt_winnow.engines import Engine
from dbt_winnow.feed.batches import NULL, in_order
from dbt_winnow.report.cells import shown

DUPLICATE = "DUPLICATE"
COLUMNS = ("_file", "_batch_id", "_batch_status")
# The statuses of a batch that no longer counts.
_SET_ASIDE = ("replaced", "withdrawn")


@dataclass
class Origin:
    file: str | None
    batch: str | None = None
    status: str | None = None
    accepted: int = 0
    duplicates: int = 0
    set_aside: int = 0
    # Of the other rows.
    reasons: Counter[str] = field(default_factory=Counter)

    @property
    def filtered(self) -> int:
        return self.reasons.total()

    @property
    def inputs(self) -> int:
        return self.accepted + self.duplicates + self.set_aside + self.filtered

    @property
    def share(self) -> float:
        """Filtered, of the inputs that still count."""
        return self.filtered / (self.inputs - self.set_aside) if self.filtered else 0

    def add(self, status: str | None, reason: str | None, rows: int) -> None:
        if reason is None:
            self.accepted += rows
        elif status in _SET_ASIDE:
            self.set_aside += rows
        elif reason == DUPLICATE:
            self.duplicates += rows
        else:
            self.reasons[reason] += rows


@dataclass(frozen=True)
class Origins:
    """The worst first."""

    # Only where they say more than the batches do.
    files: Sequence[Origin] = ()
    batches: Sequence[Origin] = ()


def origins_of(engine: Engine, relation: str, present: Sequence[str]) -> Origins:
    """`present` are those of COLUMNS that may be read."""
    if not {"_file", "_batch_id"} & set(present):
        return Origins()
    listed = ", ".join([*present, "reject_reason"])
    counted = []
    for *keys, reason, rows in engine.run(f"select {listed}, count(*) from {relation} group by {listed}"):
        named = dict(zip(present, keys, strict=True))
        file, batch, status = (named.get(name) for name in COLUMNS)
        counted.append((file, NULL if batch is None else str(shown(batch)), status, reason, rows))
    # Among equals, the newest comes first.
    age = {batch: place for place, batch in enumerate(reversed(in_order({row[1] for row in counted})))}
    files: dict[object, Origin] = {}
    batches: dict[object, Origin] = {}
    for file, batch, status, reason, rows in sorted(counted, key=lambda row: (age[row[1]], str(row[0]), row[3] or "")):
        files.setdefault(file, Origin(shown(file))).add(status, reason, rows)
        batches.setdefault((file, batch), Origin(shown(file), batch, status)).add(status, reason, rows)
    if "_batch_id" not in present:
        return Origins(files=_worst_first(files.values()))
    has_repeats = 1 < len(files) < len(batches)
    return Origins(_worst_first(files.values()) if has_repeats else (), _worst_first(batches.values()))


def _worst_first(origins: Iterable[Origin]) -> list[Origin]:
    return sorted(origins, key=lambda origin: (-origin.share, -origin.filtered))
