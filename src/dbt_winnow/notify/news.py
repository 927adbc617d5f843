"""What a destination has not heard yet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from dbt_winnow.notify.facts import Fact, Situation, Status
from dbt_winnow.notify.told import Told


@dataclass(frozen=True)
class News:
    # The worst first.
    facts: list[Fact]
    # How many things that it heard of before are still wrong, as far as is known.
    standing: int = 0


def news_for(situation: Situation, told: Mapping[str, Told], is_own: Callable[[Fact], bool], *, repeats: bool) -> News:
    """Whoever heard that something was wrong hears the end of it, even if it has another owner by then."""
    wrong = {subject: one for subject, one in told.items() if one.status.is_wrong}

    def is_news(fact: Fact) -> bool:
        last = told.get(fact.subject)
        # Another machine has told of a later run than this one knows.
        if last and last.run_at and fact.run_at and fact.run_at < last.run_at:
            return False
        if not fact.status.is_wrong:
            return fact.subject in wrong
        return is_own(fact) and (repeats or not last or last.status != fact.status)

    facts = list(filter(is_news, situation.facts))
    facts += [
        Fact(subject, one.name, Status.GONE, run_at=one.run_at)
        for subject, one in sorted(wrong.items())
        if not situation.has(subject)
    ]
    standing = wrong.keys() - {fact.subject for fact in facts}
    return News(sorted(facts, key=lambda fact: list(Status).index(fact.status)), len(standing))
