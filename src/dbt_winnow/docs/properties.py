"""Brings one YAML file's models up to date."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml
from yaml import MappingNode, Node

from dbt_winnow.docs.descriptions import merged
from dbt_winnow.docs.yaml_text import YamlText, child, is_empty, is_shared
from dbt_winnow.errors import WinnowError


@dataclass(frozen=True)
class ModelDocs:
    name: str
    description: str
    columns: Mapping[str, str]


def updated(text: str, models: Sequence[ModelDocs]) -> str:
    for model in models:
        document = YamlText(text)
        _write(document, model)
        edited = document.edited()
        if edited != YamlText(text).edited():
            _verify(text, edited, model)
            text = edited
    return text


def _write(document: YamlText, model: ModelDocs) -> None:
    listed = child(document.root, "models")
    entry = _by_name(listed).get(model.name.lower())
    columns = {name.lower(): {"name": _unrendered(name), "description": ours} for name, ours in model.columns.items()}
    if entry is None:
        new = {"name": model.name, "description": model.description, "columns": list(columns.values())}
        _extend(document, document.root, "models", [new])
        return

    _describe(document, entry, model.description)
    sequence = child(entry, "columns")
    if sequence and is_shared(sequence):
        raise WinnowError(f"The columns of {model.name} have a YAML anchor or alias. Write them out.")
    wanted = {column["name"].lower(): column for column in columns.values()}
    for name, column in _by_name(sequence).items():
        if name in wanted:
            _describe(document, column, wanted.pop(name)["description"])
        elif not (_is_wholly_ours(column) and document.remove(sequence, column)):
            _describe(document, column, "")
    _extend(document, entry, "columns", list(wanted.values()))


def _unrendered(name: str) -> str:
    """dbt reads a column's name as Jinja."""
    return f"{{% raw %}}{name}{{% endraw %}}" if re.search(r"\{[{%#]", name) else name


def _by_name(sequence: Node | None) -> dict[str, Any]:
    items = sequence.value if sequence and not is_empty(sequence) else []
    return {name.value.lower(): item for item in items if (name := child(item, "name"))}


def _extend(document: YamlText, mapping: Node, key: str, items: list[Any]) -> None:
    sequence = child(mapping, key)
    if items and is_empty(sequence):
        document.set(mapping, key, items)
        return
    for item in items:
        document.append(sequence, item)


def _describe(document: YamlText, entry: MappingNode, ours: str) -> None:
    """What other places share is left as it is."""
    old = child(entry, "description")
    if is_shared(entry) or (is_shared(old) if old else child(entry, "<<")):
        return
    description = "" if old is None or is_empty(old) else old.value
    if (new := merged(description, ours)) != description and (ours or "Winnow: " in description):
        document.set(entry, "description", new)


def _is_wholly_ours(column: MappingNode) -> bool:
    description = child(column, "description")
    return len(column.value) == 2 and bool(description and description.value and not merged(description.value, ""))


def _verify(before: str, after: str, model: ModelDocs) -> None:
    """Nothing may be written unless all that is the user's reads back the same."""
    try:
        is_same = _users_part(yaml.safe_load(before), model) == _users_part(yaml.safe_load(after), model)
    except yaml.YAMLError:
        is_same = False
    if not is_same:
        raise WinnowError(f"The entry of {model.name} cannot be edited safely. Write it as a plain YAML block.")


def _users_part(data: Any, model: ModelDocs) -> Any:
    def own(entry: Any) -> Any:
        parts = {**entry, "description": merged(str(entry.get("description") or ""), "").strip()}
        parts["columns"] = [kept for column in entry.get("columns") or [] if (kept := own(column))]
        parts = {key: value for key, value in parts.items() if value not in ("", [])}
        return parts if len(parts) > 1 else None

    entries = [own(entry) if entry.get("name") == model.name else entry for entry in data.get("models") or []]
    return {**data, "models": list(filter(None, entries))}
