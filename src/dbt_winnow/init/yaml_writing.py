"""YAML for people to edit, in which a user's text stays text for both YAML and dbt's Jinja."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

# YAML 1.1 or 1.2 would read these as something else.
_WORDS = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null")


class Jinja(str):
    """Text that dbt is meant to render, such as a ref()."""


def holds_jinja(text: str) -> bool:
    return bool(re.search(r"\{[{%#]|[}%#]\}", text))


def flow(value: Any) -> str:
    """On one line."""
    if isinstance(value, Mapping):
        # dbt renders no key.
        pairs = (f"{_text(key) if isinstance(key, str) else flow(key)}: {flow(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(flow, value))}]"
    if not isinstance(value, str):
        return str(yaml.safe_dump(value).removesuffix("...\n").strip())
    if isinstance(value, Jinja):
        return value
    return _text(f"{{{{ {value!r} }}}}" if holds_jinja(value) else value)


def _text(text: str) -> str:
    if re.fullmatch(r"[^\W\d]([\w -]*\w)?", text) and not _WORDS.fullmatch(text):
        return text
    if text.isprintable() and "'" not in text and ("\\" in text or '"' in text):
        return f"'{text}'"
    return str(yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).strip())


def comment(words: str) -> str:
    return "# " + "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in words)
