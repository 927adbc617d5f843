"""The checks of a case, the dbt tests that they become, and their variants."""

from dataclasses import dataclass, replace

from harness.cases import Case, install
from harness.engines import BUILT
from harness.routing import as_scaled, as_text

OWNER = "data-team"
STORED = f"{BUILT}_dbt_test__audit"


@dataclass(frozen=True)
class Check:
    case: Case
    name: str
    given: dict

    def __str__(self):
        return f"{self.case}: {self.test} {self.name}"

    @property
    def test(self):
        return next(iter(self.given["test"]))

    @property
    def model(self):
        return self.given.get("model", "t")

    def variant(self, suffix, config=(), **changes):
        config = {**self.given.get("config", {}), **dict(config)}
        return replace(self, name=f"{self.name}_{suffix}", given={**self.given, **changes, "config": config})

    def as_yaml(self):
        config = {} if self.given.get("unowned") else {"meta": {"owner": OWNER}}
        if "rows" in self.given and self.test != "suite":
            config["store_failures"] = True
        arguments = with_links(self.given["test"][self.test], self.case.links())
        test = {"name": self.name, "arguments": arguments, "config": config | self.given.get("config", {})}
        return {self.given.get("package", "winnow.") + self.test: test}


def with_links(value, links):
    if isinstance(value, dict):
        return {key: with_links(item, links) for key, item in value.items()}
    if isinstance(value, list):
        return [with_links(item, links) for item in value]
    return links.get(value, value) if isinstance(value, str) else value


def checks_of(cases):
    return [
        Check(case, case.node(f"check_{number}"), given)
        for case in cases
        for number, given in enumerate([case.given] if "test" in case.given else case.given["checks"])
    ]


def install_checks(project, checks):
    """Install the checks' cases, with the checks on them."""
    properties = {}
    for check in checks:
        place = properties.setdefault(check.case.node(check.model), {})
        if "column" in check.given:
            column = {"name": check.given["column"], "quote": check.given.get("quote", False)}
            columns = place.setdefault("columns", [])
            place = next((one for one in columns if one.items() >= column.items()), column)
            columns += [] if place in columns else [place]
        place.setdefault("data_tests", []).append(check.as_yaml())
    install(project, {check.case.key: check.case for check in checks}.values(), properties)


def build_checks(project, checks):
    install_checks(project, checks)
    project.succeed("run")


def run_checks(project, checks, *options):
    build_checks(project, checks)
    run = project.dbt(*(options or ["test"]))
    assert run.results, run.output
    return run


def stored_rows(project, check):
    return project.engine.rows(check.name, STORED)


def assert_verdict(project, run, check):
    if "refused" in check.given:
        assert check.given["refused"] in run.refusal(check.name)
        return
    assert run.verdict(check.name) == check.given["expect"], run.results[check.name]["message"]
    if "rows" in check.given:
        stored = stored_rows(project, check)
        assert len(stored) == len(check.given["rows"])
        for wanted in check.given["rows"]:
            assert as_text(wanted) in [
                as_text(as_scaled({name: row[name] for name in wanted}, wanted)) for row in stored
            ]
