"""Reads what `winnow init` wrote and said."""

import csv
import io
import re

import yaml


def csv_text(columns):
    """`columns` maps each name to its cells. Shorter lists repeat."""
    rows = max(map(len, columns.values()))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([cells[row % len(cells)] for cells in columns.values()] for row in range(rows))
    return text.getvalue()


def properties_text(project, name):
    return (project.folder / f"models/{name}/{name}.yml").read_text()


def drafted(project, name, role):
    models = yaml.safe_load(properties_text(project, name))["models"]
    return next(model for model in models if model["name"] == f"{name}_{role}")


def drafted_contract(project, name):
    return drafted(project, name, "classified")["config"]["meta"]["data_contract"]


def predicted(output):
    """The rows that will be rejected, by their reason."""
    total, lines = re.search(r"([\d,]+) will be rejected\.\n((?:  .+\n)*)", output).groups()
    reasons = {reason: int(rows.replace(",", "")) for reason, rows in re.findall(r"  (.+): ([\d,]+)", lines)}
    assert sum(reasons.values()) == int(total.replace(",", ""))
    return reasons


def files_in(folder):
    """Without a database's own, whose bytes change when it is opened."""
    paths = [path for path in folder.rglob("*") if "warehouse.duckdb" not in path.name]
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in paths}
