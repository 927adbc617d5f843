"""The project that `init` makes or adds to. All that it writes can be taken back."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from dbt_winnow.bundle import VENDORED, copy_package
from dbt_winnow.docs.yaml_text import YamlText, child, is_empty
from dbt_winnow.engines.embedded import DATABASE_FILE, OUTPUT
from dbt_winnow.errors import WinnowError
from dbt_winnow.project import ProjectOptions, read_project

_PROJECT = "dbt_project.yml"
_ENTRY = {"local": VENDORED.as_posix()}


@dataclass(frozen=True)
class Workspace:
    folder: Path
    is_new: bool
    options: ProjectOptions
    # What takes each change back.
    undo: ExitStack
    # The files and folders that a person should know of, within the folder.
    written: list[Path]

    def may_appear(self, path: Path) -> None:
        """Has the highest part of the path that does not exist yet removed, should `init` fail."""
        absent = [one for one in (path, *path.parents) if not os.path.lexists(one)]
        if absent:
            self.undo.callback(_remove, absent[-1])

    def refuse_taken(self, paths: list[Path], mend: str) -> None:
        for path in paths:
            if os.path.lexists(self.folder / path):
                raise WinnowError(f"{self.folder / path} is there already, and init overwrites nothing. {mend}")

    def write(self, files: Mapping[Path, str]) -> None:
        for path, text in files.items():
            self.may_appear(self.folder / path)
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (self.folder / path).open("x", encoding="utf-8") as file:
                file.write(text)
            self.written.append(path)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def project_folder(options: ProjectOptions) -> Path:
    """As dbt would find it, or else the current one."""
    if named := options.project_dir or os.environ.get("DBT_PROJECT_DIR"):
        return Path(named).absolute()
    return next((one for one in (Path.cwd(), *Path.cwd().parents) if (one / _PROJECT).exists()), Path.cwd())


@contextmanager
def workspace_for(options: ProjectOptions, name: str) -> Iterator[Workspace]:
    """A project in which the package is installed. It is left as it was found unless the block ends well."""
    folder = project_folder(options)
    is_new = not (folder / _PROJECT).exists()
    options = replace(options, project_dir=folder, profiles_dir=folder if is_new else options.profiles_dir)
    with ExitStack() as undo:
        workspace = Workspace(folder, is_new, options, undo, [])
        if is_new:
            _make_project(workspace, name)
        # A new project's profile names its database by a relative path.
        with chdir(folder if is_new else Path.cwd()):
            _install_package(workspace)
            yield workspace
        undo.pop_all()


def _make_project(workspace: Workspace, name: str) -> None:
    if workspace.options.target not in (None, "dev"):
        raise WinnowError(f"There is no {_PROJECT} in {workspace.folder}, so --target names nothing. Leave it out.")
    project = f"{name}_project"
    files = {
        Path(_PROJECT): f"name: {project}\nprofile: {project}\nflags: {{send_anonymous_usage_stats: false}}\n",
        Path("profiles.yml"): f"{project}:\n  target: dev\n  outputs:\n    dev: {OUTPUT}\n",
    }
    workspace.refuse_taken(
        [*files, Path(DATABASE_FILE)], "Use another folder, or name a dbt project with --project-dir."
    )
    if not (workspace.folder / ".gitignore").exists():
        files[Path(".gitignore")] = f"{DATABASE_FILE}*\ndbt_packages/\nlogs/\ntarget/\n.venv/\n"
    workspace.write(files)


def _install_package(workspace: Workspace) -> None:
    workspace.may_appear(workspace.folder / "logs")
    with read_project(workspace.options) as project:
        config = project.config
    workspace.may_appear(workspace.folder / config.target_path)
    # Connecting makes an embedded engine's file.
    if database := getattr(config.credentials, "path", None):
        workspace.may_appear(Path(database).absolute())
    installed = workspace.folder / config.packages_install_path / "winnow"
    listed = [one.to_dict() for one in config.packages.packages]
    if config.project_name == "winnow" or installed.exists():
        return
    if any("winnow" in str(one) for one in listed):
        raise WinnowError("The project lists the package winnow, but has not installed it. Run `dbt deps` first.")
    workspace.refuse_taken([VENDORED], f"List it in packages.yml as `- local: {VENDORED}`, and run `dbt deps`.")
    for folder in (workspace.folder / VENDORED, installed):
        workspace.may_appear(folder)
        copy_package(folder)
    workspace.written.append(VENDORED)
    _list_package(workspace, Path(config.packages_specified_path))


def _list_package(workspace: Workspace, listing: Path) -> None:
    file, block = workspace.folder / listing, f"packages:\n  - local: {_ENTRY['local']}\n"
    if not file.exists():
        workspace.write({listing: block})
        return
    saved = file.read_bytes()
    text = saved.decode("utf-8-sig").replace("\r\n", "\n")
    document = YamlText(text)
    packages = child(document.root, "packages")
    if not is_empty(packages):
        document.append(packages, _ENTRY)
    elif not is_empty(document.root):
        document.set(document.root, "packages", [_ENTRY])
    new = document.edited() + block * is_empty(document.root)
    old: Any = yaml.safe_load(text) or {}
    if yaml.safe_load(new) != old | {"packages": [*(old.get("packages") or []), _ENTRY]}:
        raise WinnowError(f"The package cannot be added to {listing}. Write that file as a plain list of `packages`.")
    workspace.undo.callback(file.write_bytes, saved)
    file.write_bytes(new.replace("\n", "\r\n" if b"\r\n" in saved else "\n").encode())
    workspace.written.append(listing)
