"""YAML as the standard's tools read it, in which `NO` and `010` are text and a number keeps its digits."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any, ClassVar, Self

import yaml

from dbt_winnow.errors import WinnowError

MOST_BYTES = 5_000_000
# A few aliases can stand for billions of values.
MOST_VALUES = 500_000
_TAG = "tag:yaml.org,2002:"
_FLOAT = r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?"


class Number(float):
    """It remembers how it was written."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        _refuse_repeats([key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)], node.start_mark.line)
        return node


class _Dumper(yaml.SafeDumper):
    """It quotes whatever YAML 1.1 or 1.2 would take for something else than text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


for _name, _shape in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "0|-?[1-9][0-9]*",
    "float": _FLOAT,
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"({_shape})$"), None)
_Loader.add_constructor(_TAG + "float", lambda _, node: Number(node.value))
_Dumper.add_implicit_resolver(_TAG + "float", re.compile(r"([-+]?[.0-9]+([eE][-+]?[0-9]+)?|0o[0-7]+)$"), None)
_Dumper.add_representer(Number, lambda dumper, number: dumper.represent_scalar(_TAG + "float", number.text))
# PyYAML reads these line breaks back as they were only from double quotes.
_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        _TAG + "str", text, '"' if re.search("[\n\x85\u2028\u2029]", text) else None
    ),
)


def dumped(content: Any) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def loaded(path: Path) -> Any:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it has more than {MOST_BYTES:,} bytes")
        text = path.read_text("utf-8-sig")
        is_json = path.suffix.lower() == ".json"
        content = (
            json.loads(text, parse_float=Number, object_pairs_hook=_mapping) if is_json else yaml.load(text, _Loader)
        )
        return _copied(content, iter(range(MOST_VALUES)))
    except OSError as error:
        raise WinnowError(f"{path} cannot be read: {error.strerror}. Name the file of an ODCS document.") from error
    except UnicodeDecodeError as error:
        raise WinnowError(f"{path} is not text in UTF-8. Save it in that encoding.") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise WinnowError(f"{path} cannot be read as YAML or JSON: {_cause(error)}. Mend it, and try again.") from error


def _cause(error: Exception) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"on line {error.problem_mark.line + 1}, {error.problem}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else str(error).partition("\n")[0]


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _refuse_repeats([key for key, _ in pairs], None)
    return dict(pairs)


def _refuse_repeats(keys: list[str], line: int | None) -> None:
    """A parser would keep only the last."""
    for key, count in Counter(keys).items():
        if count > 1:
            raise ValueError(f"a mapping{'' if line is None else f' on line {line + 1}'} has the key '{key}' twice")


def _copied(value: Any, allowance: Any) -> Any:
    """With a copy in place of each alias, so that changing one place changes no other."""
    if next(allowance, None) is None:
        raise ValueError(f"it holds more than {MOST_VALUES:,} values")
    if isinstance(value, dict):
        return {str(key): _copied(item, allowance) for key, item in value.items()}
    return [_copied(item, allowance) for item in value] if isinstance(value, list) else value
