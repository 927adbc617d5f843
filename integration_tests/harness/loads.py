"""Loads files, and reads back what landed."""

import io
import zipfile

from dbt_winnow.load.batches import LINEAGE

LANDING = "landing"


def load(project, table, files, *options):
    """Writes `files`, a name to its text or bytes, and loads them. A content of None is there already."""
    for name, content in files.items():
        if content is not None:
            (project.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return project.winnow("load", f"--into={LANDING}.{table}", *options, "--", *files)


def landed(project, table):
    return sorted(project.engine.rows(table, LANDING), key=lambda row: row["input_id"])


def cells(project, table):
    """Each row as its own columns, or as its text if it is malformed."""
    return [
        {name: cell for name, cell in row.items() if name not in LINEAGE}
        if row["_raw_line"] is None
        else row["_raw_line"]
        for row in landed(project, table)
    ]


def assert_refused(project, table, run, words):
    assert run.exit_code == 2, run.output
    assert [word for word in words if word not in run.output] == [], run.output
    assert (LANDING, table) not in project.engine.table_names()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()
