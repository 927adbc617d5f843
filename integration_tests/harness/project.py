"""A user's dbt project, with the package installed."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import yaml
from click.testing import CliRunner
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt.deprecations import reset_deprecations

from dbt_winnow import Prover
from dbt_winnow.cli import main
from harness.engines import GIVEN, engine_in

PACKAGE = Path(__file__).parents[2]
DBT = Path(sys.executable).with_name("dbt")
WINNOW = DBT.with_name("winnow")
CHECK_NAMES = {
    name
    for file in PACKAGE.glob("tests/generic/*/*.sql")
    for name in re.findall(r"macro ([a-z]\w*)_descriptor", file.read_text())
}
AS_OF = "2026-03-11 06:00:00"


class Dumper(yaml.SafeDumper):
    """It also quotes text such as 2e23, which is a number in the YAML 1.2 that Fusion reads."""


Dumper.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[.\d]+([eE][-+]?\d+)?$"), "-+.0123456789")


def node_name(unique_id):
    return unique_id.split(".")[: 4 if unique_id.startswith("unit_test.") else 3][-1]


def _with(config, needed):
    return config | {key: {**value, **config.get(key, {})} for key, value in needed.items()}


@dataclass(frozen=True)
class Run:
    exit_code: int
    output: str
    results: dict

    def verdict(self, name):
        """A node's status, with its count if it failed or warned: "success", "pass", "fail 2"."""
        result = self.results[name]
        counted = result["status"] in ("fail", "warn")
        return f"{result['status']} {result['failures']}" if counted else result["status"]

    def failures(self):
        """The verdicts of the nodes that neither passed nor succeeded, by name."""
        return {name: self.verdict(name) for name in self.results if self.verdict(name) not in ("pass", "success")}

    def refusal(self, name):
        """The message with which the package itself stopped a node."""
        message = " ".join(str(self.results[name]["message"]).split())
        assert self.verdict(name) == "error", message
        assert "winnow: " in message, message
        return message.partition("winnow: ")[2].partition("> in macro")[0]


class Project:
    def __init__(self, folder, engine=None):
        self.folder = folder
        self.engine = engine or engine_in(folder)
        self.results_file = folder / "target" / "run_results.json"

    @classmethod
    def consumer(cls, folder, engine=None, **settings):
        project = cls(folder, engine)
        (folder / "dbt_packages").mkdir()
        (folder / "dbt_packages" / "winnow").symlink_to(PACKAGE)
        # dbt 1.12 refuses an installed package that is not listed.
        project.write({"packages.yml": {"packages": [{"local": str(PACKAGE)}]}})
        defaults = {"models": {"+materialized": "table"}, "vars": {"winnow_as_of": AS_OF}}
        config = {"name": "consumer", "profile": "consumer", **defaults, **settings}
        project.write({"dbt_project.yml": _with(config, project.engine.settings())})
        project.write_profile("consumer")
        return project

    @classmethod
    def example(cls, folder, engine=None):
        """A copy of the package as the root project, which is how the example runs."""
        for part in ("macros", "tests", "models", "seeds"):
            shutil.copytree(PACKAGE / part, folder / part)
        shutil.copy(PACKAGE / "dbt_project.yml", folder)
        project = cls(folder, engine)
        if needed := project.engine.settings():
            project.write({"dbt_project.yml": _with(yaml.safe_load((folder / "dbt_project.yml").read_text()), needed)})
        project.write_profile("winnow_example")
        return project

    def remove_package(self):
        (self.folder / "dbt_packages" / "winnow").unlink()
        (self.folder / "packages.yml").unlink()

    def write_profile(self, name):
        self.write({"profiles.yml": {name: {"target": "test", "outputs": {"test": self.engine.profile()}}}})

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else yaml.dump(content, Dumper=Dumper, sort_keys=False))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write({name: text.replace(old, new)})

    def give(self, tables):
        """Store tables, and declare them as the source `given`."""
        self.engine.store(tables)
        self.write({"models/given.yml": {"sources": [{"name": GIVEN, "tables": [{"name": name} for name in tables]}]}})

    @contextmanager
    def entered(self):
        """For running a command in this process, which saves the seconds that dbt takes to start."""
        with chdir(self.folder), patch.dict(os.environ, self.environment()), self.engine.lent():
            yield

    def environment(self):
        return {"DO_NOT_TRACK": "1", "DBT_PROFILES_DIR": str(self.folder)}

    def dbt(self, *arguments):
        self.results_file.unlink(missing_ok=True)
        if self.engine.dbt_command:
            process = self.start(*self.engine.dbt_command, *arguments)
            output, _ = process.communicate()
            return Run(process.returncode, output, self.last_results())
        # dbt would count those of every earlier project in this process.
        reset_deprecations()
        # Writing manifest.json would take a tenth of a small run, so a test that wants one asks `manifest`.
        (self.folder / "target" / "manifest.json").unlink(missing_ok=True)
        saving = patch.object(Manifest, "write") if arguments[0] in ("run", "build", "test") else nullcontext()
        with self.entered(), saving, redirect_stdout(io.StringIO()) as output:
            done = dbtRunner().invoke(["--no-use-colors", "--log-level-file=none", *arguments])
        exit_code = 0 if done.success else 2 if done.exception else 1
        return Run(exit_code, f"{output.getvalue()}{done.exception or ''}", self.last_results())

    def manifest(self, keep_in="target"):
        """Of the project as it is now."""
        self.succeed("parse")
        text = (self.folder / "target" / "manifest.json").read_text()
        self.write({f"{keep_in}/manifest.json": text})
        return json.loads(text)

    def winnow(self, *arguments):
        with self.entered():
            done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert "Traceback" not in done.output, done.output
        return Run(done.exit_code, done.output, {})

    def start(self, *command, **environment):
        """Start a command as a process of its own."""
        environment = {**os.environ, **self.environment(), **environment}
        return subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )

    def finish(self, *command, **environment):
        """The output of a process that must succeed."""
        process = self.start(*command, **environment)
        output, _ = process.communicate()
        assert process.returncode == 0, output[-4000:]
        return output

    def prover(self, **options):
        return Prover(self.folder, profiles_dir=self.folder, **options)

    def last_results(self):
        results = json.loads(self.results_file.read_text())["results"] if self.results_file.exists() else []
        return {node_name(result["unique_id"]): result for result in results}

    def succeed(self, *arguments):
        run = self.dbt(*arguments)
        assert run.exit_code == 0, run.output[-4000:]
        return run
