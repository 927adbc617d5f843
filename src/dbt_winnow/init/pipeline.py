"""Makes a pipeline in a project: lands its files, drafts its contract, tries that, and writes its models."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dbt_winnow.engines.base import Column
from dbt_winnow.errors import WinnowError
from dbt_winnow.init.columns import Finding, examine
from dbt_winnow.init.declarations import Declarations
from dbt_winnow.init.draft import Draft, Entry, batch_limits, draft_of, likely_key
from dbt_winnow.init.landing import landed
from dbt_winnow.init.pipeline_files import ROLES, Plan, lookups_of, pipeline_files
from dbt_winnow.init.prediction import Prediction, predict
from dbt_winnow.init.sources import LANDING, Source, evidence_condition, own_columns, staged
from dbt_winnow.init.survey import Survey
from dbt_winnow.init.workspace import Workspace
from dbt_winnow.init.yaml_writing import holds_jinja
from dbt_winnow.load.files import ReadOptions
from dbt_winnow.load.loader import Attempt, Loader
from dbt_winnow.nodes import Nodes
from dbt_winnow.project import dbt_errors, open_project
from dbt_winnow.terminal import ShowProgress

if TYPE_CHECKING:
    from dbt_winnow.odcs.reading import Imported

# dbt takes a test's argument that looks like one of these for the call itself.
_CALL = re.compile(r"\s*(env_var|ref|var|source|doc)\s*\(")


@dataclass(frozen=True)
class Request:
    name: str
    owner: str
    files: Sequence[Path]
    reading: ReadOptions
    alias: str | None
    # A schema and a table.
    source: Sequence[str] | None
    imported: "Imported | None"


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    folder: Path
    attempts: Sequence[Attempt]
    findings: Sequence[Finding]
    # None where there are no rows yet, or the contract has SQL or lookups.
    prediction: Prediction | None
    # What of an ODCS document a person must see to.
    notes: Sequence[str]
    awaits_files: bool


def make_pipeline(workspace: Workspace, request: Request, report: ShowProgress) -> Outcome:
    with open_project(workspace.options, "load" if request.files else None) as project, ExitStack() as stack:
        nodes, engine = Nodes(project), project.engine
        folder = Path(project.config.model_paths[0], request.name)
        _refuse_taken_name(workspace, nodes, request.name, folder)
        schema, table = request.source or (LANDING, request.name)
        source, attempts = Source(schema, table), []
        if request.files:
            loader = Loader(engine, source.schema, source.table, request.reading, alias=request.alias)
            attempts = stack.enter_context(landed(loader, request.files, report))
        has_table = engine.has_table(source.schema, source.table)
        if request.source and not has_table:
            tables = ", ".join(sorted(engine.tables_in(source.schema))) or "nothing"
            raise WinnowError(f"There is no table {source.schema}.{source.table}. That schema holds {tables}.")

        relation = engine.relation(source.schema, source.table)
        with dbt_errors("use the contract"):
            findings, rows = _examined(nodes, relation, report) if not request.imported else ([], 0)
            draft, notes = _imported(nodes, request.imported) if request.imported else (draft_of(findings, rows), [])
            report("Trying the contract", 0, 1)
            # A document's SQL must not run before a person has read it.
            has_sql = draft.settings.get("rules") or (draft.settings.get("dedupe") or {}).get("delete_when")
            is_predictable = has_table and not has_sql and not lookups_of(draft.contract)
            if has_table and not is_predictable:
                notes.append("The contract has SQL or lookups, so it was not tried. Set its `batches` after a build.")
            prediction = predict(engine, nodes.package, draft.contract, relation) if is_predictable else None
        if has_table and not request.files:
            key = likely_key(findings, rows)
            source = staged(engine, source, key.column if key else None)

        needs_limits = prediction and prediction.batches and not draft.settings.get("batches")
        limits = batch_limits(prediction.rows_and_faults) if prediction and needs_limits else None
        plan, declarations = Plan(request.name, request.owner, source, draft, limits), Declarations(nodes)
        workspace.write({folder / name: text for name, text in pipeline_files(plan, declarations).items()})
        notes += [
            f"The lookup {one} is read from {LANDING}.{one}. Load it there, or give classify() another table."
            for one in lookups_of(draft.contract)
            if not declarations.has_table(one)
        ]
        return Outcome(plan, folder, attempts, findings, prediction, notes, awaits_files=not has_table)


def _refuse_taken_name(workspace: Workspace, nodes: Nodes, name: str, folder: Path) -> None:
    engine, schema, mend = nodes.project.engine, nodes.project.config.credentials.schema, "Choose another --name."
    models = [f"{name}_{role}" for role in (*ROLES, "numbered")]
    disabled = [node for versions in nodes.manifest.disabled.values() for node in versions]
    for node in [*nodes.manifest.nodes.values(), *disabled]:
        if node.name.lower() in models:
            raise WinnowError(f"The name is taken: the project has {node.name}, in {node.original_file_path}. {mend}")
    stored = set(map(engine.table_key, engine.tables_in(schema)))
    for model in [one for one in models if engine.table_key(one) in stored]:
        raise WinnowError(f"The name is taken: a build would overwrite the table {schema}.{model}. {mend}")
    workspace.refuse_taken([folder / f"{name}.yml"], mend)


def _examined(nodes: Nodes, relation: str, report: ShowProgress) -> tuple[list[Finding], int]:
    """Each column's finding, and the number of rows behind them."""
    columns: list[Column] = nodes.project.engine.columns(relation)
    survey = Survey(nodes.project.engine, nodes.package, relation, evidence_condition(columns))
    own, findings = own_columns(columns), []
    if not (survey.rows and own):
        raise WinnowError("There are no rows to draft a contract from. Give a file or a table that has some.")
    for done, column in enumerate(own):
        report(f"Reading {column.name}", done, len(own))
        findings.append(examine(survey, column))
    return findings, survey.rows


def _imported(nodes: Nodes, imported: "Imported") -> tuple[Draft, list[str]]:
    nodes.package.drafted_contract(imported.contract)
    fields = imported.contract["fields"]
    settings = {key: value for key, value in imported.contract.items() if key != "fields"}
    draft = Draft([Entry(one) for one in (fields if isinstance(fields, list) else [fields])], settings)
    notes = [
        f"The check {next(iter(one))} is left out, since dbt would run some of its text as Jinja."
        for one in imported.checks
        if not _stays_text(one)
    ]
    return replace(draft, checks=[Entry(one) for one in imported.checks if _stays_text(one)]), imported.left_out + notes


def _stays_text(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_stays_text, value.values() if isinstance(value, dict) else value))
    return not (isinstance(value, str) and (holds_jinja(value) or _CALL.match(value)))
