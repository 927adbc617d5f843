"""Prints, as JSON, every public name of the release in a folder. Its own Python code must be the one on the path."""

import inspect
import json
import re
import sys
from pathlib import Path

from jinja2 import Environment, nodes

import dbt_winnow
from dbt_winnow.cli import main


def macros(folder):
    """Each argument with its place and its default, since both are promised."""
    for file in [*folder.glob("macros/**/*.sql"), *folder.glob("tests/**/*.sql")]:
        text = file.read_text()
        yield from (f"var {name}" for name in re.findall(r"\bvar\('(winnow_\w+)'", text))
        for kind, signature in re.findall(r"(?s)\{% (macro|test) ([a-z](?:(?!__)\w)*\(.*?\)) %\}", text):
            macro = Environment().parse(f"{{% macro {signature} %}}{{% endmacro %}}").find(nodes.Macro)
            defaults = [None] * (len(macro.args) - len(macro.defaults)) + macro.defaults
            yield f"{kind} {macro.name}"
            for place, (argument, default) in enumerate(zip(macro.args, defaults, strict=True)):
                yield f"{kind} {macro.name} {place} {argument.name}={default!r}"


def commands():
    for name, command in main.commands.items():
        yield from (f"winnow {name} {flag}" for parameter in command.params for flag in parameter.opts)


def python_names():
    for name in dbt_winnow.__all__:
        public = getattr(dbt_winnow, name)
        yield f"python {name}"
        for member, value in vars(public).items():
            if member == "__init__" or not member.startswith("_"):
                yield f"python {name}.{member}"
                parameters = inspect.signature(value).parameters if inspect.isfunction(value) else []
                yield from (f"python {name}.{member} {place} {one}" for place, one in enumerate(parameters))


if __name__ == "__main__":
    release = Path(sys.argv[1])
    assert Path(dbt_winnow.__file__).is_relative_to(release), dbt_winnow.__file__
    print(json.dumps(sorted({*macros(release), *commands(), *python_names()})))
