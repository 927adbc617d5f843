"""What a destination has not heard yet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from dbt_winnow.notify.facts import Fact, Situation, Status
from dbt_winnow.notify.told import Told


@dataclass(frozen=True)
class News:
    # The worst first.
    facts: list[Fact]
    # How many things that it heard of before are still wrong, as far as is known.
    standing: int = 0


def news_for(situation: Situation, told: Told, is_own: Callable[[Fact], bool], *, repeats: bool) -> News:
    """Whoever heard that something was wrong hears the end of it, even if it has another owner by then."""
    wrong = {subject: fact for subject, fact in told.heard.items() if fact.status.is_wrong}
    facts = []
    for fact, is_remembered in _latest(situation, told):
        if not fact.status.is_wrong:
            is_news = fact.subject in wrong
        else:
            is_known = fact.subject in wrong and wrong[fact.subject].status == fact.status
            is_news = (repeats or not is_known) and (is_remembered or is_own(fact))
        if is_news:
            facts.append(fact)
    facts += [replace(fact, status=Status.GONE) for subject, fact in wrong.items() if not situation.has(subject)]
    standing = wrong.keys() - {fact.subject for fact in facts}
    return News(sorted(facts, key=lambda fact: list(Status).index(fact.status)), len(standing))


def _latest(situation: Situation, told: Told) -> Iterator[tuple[Fact, bool]]:
    """Each with whether it is from the record, which may know of a later run than this machine does."""
    remembered = {subject: fact for subject, fact in told.meant.items() if situation.has(subject)}
    for fact in situation.facts:
        other = remembered.get(fact.subject)
        if not (other and other.run_at and fact.run_at and fact.run_at < other.run_at):
            remembered.pop(fact.subject, None)
            yield fact, False
    yield from ((fact, True) for fact in remembered.values() if fact.status is not Status.GONE)
