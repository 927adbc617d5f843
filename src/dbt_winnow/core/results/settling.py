"""How a person settles a held batch."""

from dataclasses import dataclass
from typing import Any

from dbt_winnow.core.batches import Batch
from dbt_winnow.core.command_lines import command_words
from dbt_winnow.core.nodes import calls, name_of

_FLAGS = {"To let it through": "--release", "To set it aside": "--withdraw"}


@dataclass(frozen=True)
class Settling:
    advice: str = ""
    # What each is for, and its words.
    commands: tuple[tuple[str, tuple[str, ...]], ...] = ()


def how_to_settle(classified: Any, batch: Batch) -> Settling:
    model = name_of(classified)
    if batch.decision in ("release", "withdraw"):
        advice = f"The decision to {batch.decision} it is recorded. It stays held until a build follows that."
        return Settling(advice, (("To follow the decision", command_words("dbt", "build")),))
    if batch.mended_rows:
        advice = f"Corrections have mended {batch.mended_rows:,} of its faulty rows. It stays held until a build."
        return Settling(advice, (("To judge it again", command_words("dbt", "build")),))
    if not calls(classified, "classify", "decisions"):
        call = f"decisions=source('landing', '{model.removesuffix('_classified')}_decisions')"
        return Settling(f"To settle it, declare a source for decisions and give it to classify() as {call}.")
    commands = ((aim, command_words("winnow", "batches", model, flag, batch.id)) for aim, flag in _FLAGS.items())
    return Settling(commands=tuple(commands))
