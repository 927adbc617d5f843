"""The Python API of `winnow prove`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from dbt_winnow.checks import Check, Checks, compares_with_state
from dbt_winnow.dbt_internals import DbtBaseException
from dbt_winnow.errors import SqlError, WinnowError
from dbt_winnow.nodes import Table, name_of
from dbt_winnow.project import ProjectOptions, open_project
from dbt_winnow.prove.copies import Breakage, Copies
from dbt_winnow.prove.results import Expectation, Outcome, Proof
from dbt_winnow.prove.spots.accepted import Acceptance, sort_out
from dbt_winnow.prove.spots.search import Search
from dbt_winnow.prove.trials import Trials
from dbt_winnow.prove.views import Views, place_of
from dbt_winnow.prove.written import DEFAULT_FILE, Change, WrittenBreakage, as_edit, read_breakages
from dbt_winnow.scratch import scratch_schema
from dbt_winnow.state import State

# Told what is being done, how many steps are done, and how many there are.
Progress = Callable[[str, int, int], None]


class Prover:
    """A built dbt project, parsed once, with a scratch schema that lasts as long as the `with` block."""

    def __init__(
        self,
        project_dir: str | Path | None = None,
        *,
        profiles_dir: str | Path | None = None,
        target: str | None = None,
        vars: str | Mapping[str, Any] | None = None,
        seed: int = 0,
        state: str | Path | None = None,
        defer: bool = False,
    ) -> None:
        self._options = ProjectOptions(project_dir, profiles_dir, target, vars)
        self._seed, self._state = seed, State.given(state, defer=defer, project_dir=project_dir)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._project = stack.enter_context(open_project(self._options, "prove"))
            self._checks = Checks(self._project, self._state)
            self._copies = Copies(self._checks, stack.enter_context(scratch_schema(self._project.engine)), self._seed)
            self._views = Views(self._checks, self._copies.scratch)
            self._trials = Trials(self._project.engine, self._copies, self._views)
            self._search = Search(self._checks, self._copies, self._views, self._trials)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def attempt(self, model: str, *changes: Change) -> Outcome:
        """Make the changes, in order, to a copy of the model, and run every check that reads it."""
        return self._attempt(self._checks.named(model), changes)[0]

    @cached_property
    def _readers(self) -> Mapping[str, list[str]]:
        """For each table, the tests that read it, directly or through views."""
        readers = defaultdict(list)
        for test in self._checks.tests:
            # If a test's tables do not compile, its own proof says so.
            with suppress(SqlError, DbtBaseException):
                for place in self._views.places_read(self._checks.tables_of(test)):
                    readers[place].append(test.unique_id)
        return readers

    def _tests_reading(self, table: Table) -> list[str]:
        direct = (test.unique_id for test in self._checks.tests if table.id in test.depends_on.nodes)
        return list(dict.fromkeys([*self._readers[place_of(table)], *direct]))

    def _reading(self, table: Table) -> list[Check]:
        return [check for test in self._tests_reading(table) for check in self._checks.of(test)]

    def _attempt(self, table: Table, changes: Sequence[Change]) -> tuple[Outcome, list[Check]]:
        """Also the checks that it proves."""
        copy = self._copies.of(table)
        checks = self._reading(table)
        errors = {check.key: found.reason for check in checks if (found := self._trials.obstacle(check))}
        broken = copy.broken(Breakage("written", table, [as_edit(change, copy) for change in changes]))
        failed, proving = [], set()
        for check in (check for check in checks if check.key not in errors):
            try:
                if self._trials.run(check, table, broken) == "fail":
                    failed.append(check)
                    if self._trials.can_break_alone(table, check) and self._trials.sets_sides_apart(
                        check, table, broken
                    ):
                        proving.add(check.key)
            except SqlError as error:
                errors[check.key] = f"An SQL error is not a catch: {error}"
        errors |= {
            check.key: "It fails on an unbroken copy too."
            for check in failed
            if not self._trials.passes_restored(check, table)
        }

        def names(some: list[Check]) -> frozenset[str]:
            return frozenset(name for check in some for name in (check.name, check.label))

        failed = [check for check in failed if check.key not in errors]
        caught = names(failed)
        causes = {
            name: errors[check.key] for check in checks if check.key in errors for name in names([check]) - caught
        }
        outcome = Outcome(caught, names(checks) - caught - set(causes), causes)
        return outcome, [check for check in failed if check.key in proving]

    def prove(
        self,
        select: str | Sequence[str] = (),
        exclude: str | Sequence[str] = (),
        *,
        breakages: Sequence[str | Path] | None = None,
        blind_spots: bool = True,
        progress: Progress = lambda *_: None,
    ) -> Proof:
        """Prove the selected checks. `breakages` are YAML files, by default the project's winnow_breakages.yml."""
        select, exclude = ([given] if isinstance(given, str) else given for given in (select, exclude))
        written, acceptances = self._read(breakages)
        checks = self._selected(select, exclude, progress)
        if select or exclude:
            tests = {check.id for check in checks}
            written = [one for one in written if tests.intersection(self._tests_reading(self._checks.named(one.model)))]
        tables = list(dict.fromkeys(check.tables[0] for check in checks if check.tables)) if blind_spots else []

        expectations, fired = [], defaultdict(list)
        for one in written:
            expectation, proven = self._expectation(one)
            expectations.append(expectation)
            for check in proven:
                fired[check.key].append(one.name)
        steps, proofs, spots = len(checks) + len(tables), [], []
        for done, check in enumerate(checks):
            progress(f"Proving {check.label}", done, steps)
            proofs.append(self._trials.prove(check, fired[check.key]))
        for done, table in enumerate(tables, len(checks)):
            progress(f"Looking for blind spots in {table.name}", done, steps)
            spots += self._search.in_table(table, self._reading(table))
        unread = self._unread_models(select, exclude) if blind_spots else []
        spots += (spot for table in unread for spot in self._search.in_unread(table))
        found = sort_out(
            spots, acceptances, {table.name for table in [*filter(self._trials.is_readable, tables), *unread]}
        )
        deferred = {table.name for check in checks for table in check.tables if table.id in self._checks.deferred}
        progress("Done", steps, steps)
        return Proof(
            self._seed,
            tuple(sorted(proofs, key=lambda proof: proof.model)),
            found.open,
            tuple(expectations),
            found.unjudged,
            found.accepted,
            found.needless,
            tuple(sorted(deferred)),
        )

    def _read(self, files: Sequence[str | Path] | None) -> tuple[list[WrittenBreakage], list[Acceptance]]:
        default = [file for file in [self._project.folder / DEFAULT_FILE] if file.exists()]
        read = [read_breakages(Path(file)) for file in (default if files is None else files)]
        try:
            accepted = [replace(one, model=name_of(self._checks.find(one.model))) for _, some in read for one in some]
        except WinnowError as error:
            raise WinnowError(f"An accepted blind spot names no table: {error}") from error
        return [one for some, _ in read for one in some], accepted

    def _unread_models(self, select: Sequence[str], exclude: Sequence[str]) -> list[Table]:
        return [model for model in self._checks.selected_models(select, exclude) if not self._tests_reading(model)]

    def _selected(self, select: Sequence[str], exclude: Sequence[str], progress: Progress) -> list[Check]:
        tests, checks = self._checks.selected(select, exclude), []
        # A pull request need not change any model.
        if not tests and not self._unread_models(select, exclude) and not compares_with_state(select):
            raise WinnowError("No check is selected, so nothing would be proven. Try the selection with `dbt ls`.")
        for done, test in enumerate(tests):
            progress("Compiling", done, len(tests))
            checks += self._checks.of(test)
        obstacles = (self._trials.obstacle(check) for check in checks)
        if checks and all(obstacle and obstacle.is_unbuilt for obstacle in obstacles):
            mend = "Run `dbt build` first, or read another target's tables with --state and --defer."
            raise WinnowError(f"None of the selected checks has its tables in the database. {mend}")
        return checks

    def _expectation(self, written: WrittenBreakage) -> tuple[Expectation, list[Check]]:
        try:
            outcome, proven = self._attempt(self._checks.named(written.model), written.changes)
        except WinnowError as error:
            raise WinnowError(f"The breakage '{written.name}' cannot be made: {error}") from error
        reading = outcome.failed | outcome.passed | set(outcome.errors)
        problems = []
        for name in [*written.must_fail, *written.must_pass]:
            if name not in reading and name not in self._checks.names():
                known = ", ".join(sorted(reading)) or "none"
                raise WinnowError(f"The breakage '{written.name}' names no check '{name}'. Its model has: {known}.")
            if name in outcome.errors:
                problems.append(f"{name} tells nothing. {outcome.errors[name]}")
            elif name in written.must_fail and name not in outcome.failed:
                problems.append(
                    f"{name} must fail, but {'passed' if name in reading else f'does not read {written.model}'}."
                )
            elif name in written.must_pass and name in outcome.failed:
                problems.append(f"{name} must pass, but failed.")
        return Expectation(written.name, written.model, tuple(sorted(outcome.failed)), tuple(problems)), proven
