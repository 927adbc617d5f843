"""News in words: plain text of a bounded length, in which no name has any effect."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dbt_winnow.notify.facts import Fact, Status
from dbt_winnow.notify.news import News

MOST_CHARACTERS = 3000
_LONGEST_NAME = 200
_LONGEST_COMMAND = 300
_WORDS = {
    Status.BROKEN: "not built",
    Status.HELD: "held",
    Status.FAIL: "failing",
    Status.ERROR: "could not run",
    Status.WARN: "warning",
    Status.FINE: "recovered",
    Status.GONE: "removed",
}
# Chat services begin a mention with one of these: <!channel>, <at>name</at>, @here.
_MENTION = re.compile("[<@]")
_NO_WIDTH = "\u200b"

Mood = Literal["failure", "warning", "info", "success"]


@dataclass(frozen=True)
class Setting:
    project: str
    target: str
    # What a command needs to reach the same tables.
    options: tuple[str, ...] = ()
    link: str | None = None


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    mood: Mood


def summary_of(news: News) -> str:
    return ", ".join(f"{count:,} {words}" for words, count in Counter(map(_words_of, news.facts)).items())


def message_of(news: News, setting: Setting, room: int = MOST_CHARACTERS) -> Message:
    """`room` is for the title and the body together. What does not fit is counted."""
    title = f"{_inert(f'{setting.project} ({setting.target})')}: {summary_of(news)}"
    ending = [f"Still wrong from earlier messages: {news.standing:,}."] if news.standing else []
    ending += [setting.link] if setting.link else []

    def body(shown: Sequence[str]) -> str:
        left = len(news.facts) - len(shown)
        more = [f"And {left:,} more, which `winnow report` shows."] if left else []
        return "\n".join([*shown, *more, *ending])

    shown: list[str] = []
    for fact in news.facts:
        entry = _entry(fact, setting)
        if len(title) + len(body([*shown, entry])) > min(room, MOST_CHARACTERS):
            break
        shown.append(entry)
    # A text message may have room for no command, but the worst is still named.
    return Message(title, body(shown or [_heading(news.facts[0])]), _mood(news))


def _mood(news: News) -> Mood:
    worst = news.facts[0].status
    if worst.is_wrong:
        return "warning" if worst is Status.WARN else "failure"
    return "info" if news.standing or any(fact.status is Status.GONE for fact in news.facts) else "success"


def _words_of(fact: Fact) -> str:
    return "settled" if fact.status is Status.FINE and fact.subject.startswith("batch ") else _WORDS[fact.status]


def _heading(fact: Fact) -> str:
    owner = f"owner {_inert(fact.owner)}" if fact.owner and fact.status.is_wrong else ""
    notes = "; ".join(filter(None, [_inert(fact.detail), owner]))
    return f"{_words_of(fact).capitalize()}: {_inert(fact.name)}" + (f" ({notes})" if notes else "")


def _entry(fact: Fact, setting: Setting) -> str:
    lines = [_heading(fact)]
    for purpose, words in fact.commands if fact.status.is_wrong else ():
        command = " ".join(map(_shell_word, [*words, *setting.options]))
        # One that was cut or altered might do something else.
        if len(command) <= _LONGEST_COMMAND and command.isprintable():
            lines.append(f"  {purpose}: {command}")
    return "\n".join(lines)


def _inert(text: str) -> str:
    """On one line. A character of no width breaks each mention, and leaves the name as it looked."""
    line = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
    short = line if len(line) <= _LONGEST_NAME else f"{line[: _LONGEST_NAME - 1]}…"
    return _MENTION.sub(rf"\g<0>{_NO_WIDTH}", short)


def _shell_word(word: str) -> str:
    """Here a pair of quotes breaks each mention, since a shell takes those out again."""
    return _MENTION.sub(r"\g<0>''", shlex.quote(word))
