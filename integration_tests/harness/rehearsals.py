"""Runs `winnow rehearse`, and holds it to leaving the database as it was."""

import json


def rehearsed(project, *arguments, status):
    before = project.engine.contents()
    run = project.winnow("rehearse", *arguments, "--json", "findings.json")
    assert run.exit_code == status, run.output
    assert project.engine.contents() == before
    return json.loads((project.folder / "findings.json").read_text()) | {"output": run.output}


def listed(findings, section, *keys):
    """Each entry's other keys, by its name."""
    found = {entry["name"]: [entry[key] for key in keys] for entry in findings[section]}
    return {name: values[0] if len(keys) == 1 else values for name, values in found.items()}
