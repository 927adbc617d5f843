"""What a new CI machine lacks."""

import shutil


def empty_target(project):
    """All but dbt's cache of parsing, which holds no result and saves seconds."""
    for folder in ("run", "compiled"):
        shutil.rmtree(project.folder / "target" / folder, ignore_errors=True)
    for file in project.folder.glob("target/*.json"):
        file.unlink()
