"""The text of a new pipeline's files."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dbt_winnow.init.declarations import Declarations
from dbt_winnow.init.draft import Draft, Entry, summed_fields
from dbt_winnow.init.sources import COPY, Source
from dbt_winnow.init.yaml_writing import Jinja, comment, flow

ROLES = ("raw", "classified", "rejected", "clean", "batches")
_WIDTH = 120


@dataclass(frozen=True)
class Plan:
    name: str
    owner: str
    source: Source
    draft: Draft
    # The contract's `batches`, unless the draft has its own.
    limits: Entry | None


def lookups_of(contract: Mapping[str, Any]) -> list[str]:
    references = contract.get("references") or []
    listed = [references] if isinstance(references, Mapping) else references
    of_fields = [one["references"] for one in contract["fields"] if one.get("references")]
    return list(dict.fromkeys(one["lookup"] for one in [*of_fields, *listed]))


def pipeline_files(plan: Plan, declarations: Declarations) -> dict[str, str]:
    name, source = plan.name, plan.source
    rows = declarations.source(source.schema, source.table)
    calls = {kind: declarations.landed(f"{name}_{kind}") for kind in ("decisions", "corrections")}
    if lookups := [f"{one!r}: {declarations.lookup(one)}" for one in lookups_of(plan.draft.contract)]:
        calls = {"lookups": f"{{{', '.join(lookups)}}}", **calls}
    models = {}
    if source.repeated_in:
        models["numbered"] = _numbering(rows, source.repeated_in)
        rows = f"ref('{name}_numbered')"
    arguments = "".join(f", {key}={value!r}" for key, value in source.staging.items())
    given = "".join(f",\n    {key}={call}" for key, call in calls.items())
    models |= {
        "raw": f"{{{{ winnow.stage({rows}{arguments}) }}}}",
        "classified": f"{{{{ winnow.classify(\n    ref('{name}_raw'){given},\n    compact=true\n) }}}}",
        "rejected": f"{{{{ winnow.rejected(ref('{name}_classified')) }}}}",
        "clean": f"{{{{ winnow.accepted(ref('{name}_classified'), rejected=ref('{name}_rejected')) }}}}",
        "batches": f"{{{{ winnow.batches(ref('{name}_classified')) }}}}",
    }
    properties = [*_sources(declarations.added()), "models:", *_indented(_models(plan, list(models)), 2)]
    return {f"{name}.yml": "\n".join([*properties, ""])} | {
        f"{name}_{role}.sql": f"{sql}\n" for role, sql in models.items()
    }


def _numbering(rows: str, columns: Sequence[str]) -> str:
    window = f"partition by {', '.join(map(_inert, columns))} order by {_inert(columns[0])}"
    why = "-- Some rows repeat in every column. Their copies are numbered, so that each has an id of its own."
    return f"{why}\nselect given.*, row_number() over ({window}) as {COPY}\nfrom {{{{ {rows} }}}} as given"


def _inert(sql: str) -> str:
    return f"{{{{ {sql!r} }}}}" if "{" in sql else sql


def _indented(lines: Iterator[str] | Sequence[str], depth: int) -> list[str]:
    return [" " * depth + line if line else "" for line in lines]


def _sources(sources: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    if sources:
        yield "sources:"
    for source in sources:
        first, *others = (f"{key}: {flow(value)}" for key, value in source.items() if key != "tables")
        yield from [f"  - {first}", *_indented(others, 4), "    tables:"]
        yield from (f"      - {flow(table)}" for table in source["tables"])
        yield ""


def _comments(entry: Entry) -> Iterator[str]:
    for words in entry.comments:
        # A line of keys is for copying, so it stays whole.
        yield from map(comment, [words] if words.startswith(" ") else textwrap.wrap(words, _WIDTH - 14))


def _models(plan: Plan, roles: Sequence[str]) -> Iterator[str]:
    name = plan.name
    refs = {role: Jinja(f"ref('{name}_{role}')") for role in roles}
    sums = summed_fields(plan.draft.contract)
    tests: dict[str, dict[str, tuple[str, dict[str, Any]]]] = {
        "raw": {"routed_once": ("are_routed_once", {"accepted": refs["clean"], "rejected": refs["rejected"]})},
        "clean": {
            "reconciles": (
                "reconcile",
                {"source": refs["raw"], "rejected": refs["rejected"], **({"sums": sums} if sums else {})},
            )
        },
        "batches": {"no_held_batches": ("have_no_held_batch", {})},
    }
    for role in roles:
        materialized = "view" if role in ("numbered", "raw") else "table"
        yield f"- name: {name}_{role}"
        if role == "classified":
            yield from ["  config:", "    materialized: table", "    meta:", f"      owner: {flow(plan.owner)}"]
            yield from ["      data_contract:", *_indented(_contract(plan), 8)]
        else:
            yield f"  config: {flow({'materialized': materialized, 'meta': {'owner': plan.owner}})}"
        for check, (label, arguments) in tests.get(role, {}).items():
            yield from ["  data_tests:", f"    - winnow.{check}:", f"        name: {name}_{label}"]
            yield from [f"        arguments: {flow(arguments)}"] if arguments else []
        if role == "clean" and plan.draft.checks:
            yield from ["    - winnow.suite:", f"        name: {name}_are_as_expected", "        arguments:"]
            yield from ["          checks:", *_indented(_members(plan.draft.checks), 12)]
        yield from [""] if role != roles[-1] else []


def _members(checks: Sequence[Entry]) -> Iterator[str]:
    for check in checks:
        first, *others = (f"{key}: {flow(value)}" for key, value in check.value.items())
        yield from [*_comments(check), f"- {first}", *_indented(others, 2)]


def _contract(plan: Plan) -> Iterator[str]:
    settings = plan.draft.settings
    heading = [key for key in ("version", "description") if key in settings]
    yield from (f"{key}: {flow(settings[key])}" for key in heading)
    yield "fields:"
    for field in plan.draft.fields:
        yield from _indented([*_comments(field), f"- {flow(field.value)}"], 2)
    for key, value in settings.items():
        if isinstance(value, list) and value:
            yield from [f"{key}:", *(f"  - {flow(item)}" for item in value)]
        elif key not in heading:
            yield f"{key}: {flow(value)}"
    if plan.limits:
        yield from [*_comments(plan.limits), f"batches: {flow(plan.limits.value['batches'])}"]
    if plan.draft.key and ("key" not in plan.source.staging or "loaded_at" in plan.source.staging):
        yield comment("To keep only the latest row of each key, and reject the others as duplicates:")
        order = {"order_by": "_loaded_at"} if "loaded_at" in plan.source.staging else {}
        yield comment(f"dedupe: {flow({'key': [plan.draft.key], 'keep': 'last', **order})}")
