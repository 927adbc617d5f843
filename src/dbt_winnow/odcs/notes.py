"""What a translation could not carry over, in words for a person."""

from collections.abc import Iterator
from contextlib import contextmanager


class NoEquivalentError(Exception):
    """The other side cannot say this. The message says why, and can follow a colon."""


class Notes:
    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def leave_out(self, what: str, why: object) -> None:
        self.add(f"{what} is left out: {why}.")

    @contextmanager
    def carrying(self, what: str) -> Iterator[None]:
        try:
            yield
        except NoEquivalentError as why:
            self.leave_out(what, why)

    def show_sql(self, what: str, sql: object) -> None:
        self.add(f"{what} is SQL that will run in your warehouse, so read it first: {sql}")
