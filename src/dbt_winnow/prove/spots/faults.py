"""The faults that are tried, and the checks that are suggested for them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import yaml

from dbt_winnow.prove.results import BlindSpot


class Fault(StrEnum):
    """The worst first. Users write these words to accept a blind spot."""

    UNREAD = "every row lost, since no check reads it"
    HELD_BATCH = "a held batch"
    ALL_LOST = "every row lost"
    LOST_ROW = "a lost row"
    COPIED_ROW = "a copied row"
    CHANGED_KEY = "a key changed to another row's"
    OFFSETTING = "two offsetting amounts"
    NULL = "a NULL"
    BLANK = "a blank"
    NEGATIVE = "a negative number"
    CATEGORY = "an unknown category"
    FUTURE = "a time far in the future"
    RETYPED = "a retyped column"


def suggest(test: str, **arguments: Any) -> str:
    settings = {"arguments": arguments} if arguments else {}
    text = yaml.safe_dump(settings, default_flow_style=True, sort_keys=False, width=10_000, allow_unicode=True)
    return f"winnow.{test}: {text.strip()}"


def worst_first(spots: Iterable[BlindSpot]) -> tuple[BlindSpot, ...]:
    """Each model's together, and first the model that has the worst."""
    by_model: dict[str, list[BlindSpot]] = {}
    for spot in sorted(spots, key=lambda spot: (list(Fault).index(Fault(spot.breakage)), spot.model)):
        by_model.setdefault(spot.model, []).append(spot)
    return tuple(spot for group in by_model.values() for spot in group)
