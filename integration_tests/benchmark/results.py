"""What the history costs, and the size of a large report. Part of `make scale`."""

from statistics import median

from benchmark.measuring import measured
from harness.project import DBT, WINNOW, Project

RUNS = 90


def with_checks(folder, count):
    """One in twenty fails."""
    folder.mkdir()
    project = Project.consumer(folder)
    project.engine.store({"t": "select range as n from range(1000)"})
    config = {"severity": "warn", "meta": {"owner": "team"}}
    tests = [
        {
            "winnow.in_range": {
                "arguments": {"column_name": "n", "max": n if n % 20 == 0 else 1000 + n},
                "config": config,
            }
        }
        for n in range(count)
    ]
    table = {"name": "t", "data_tests": tests}
    project.write({"models/given.yml": {"sources": [{"name": "given", "tables": [table]}]}})
    return project


def run_tests(project, history):
    """Each setting keeps its own parse."""
    return measured(project, [DBT, "test", f"--target-path=target_{history}", f"--vars=winnow_history: {history}"]).wall


def measure_results(folder):
    project = with_checks(folder / "history", 200)
    _, *pairs = [(run_tests(project, True), run_tests(project, False)) for _ in range(6)]
    print(f"dbt test of 200 checks with history: {median(on / off for on, off in pairs):.2f} times without")

    project = with_checks(folder / "report", 1000)
    run_tests(project, True)
    project.engine.execute(
        "insert into winnow_history select winnow_history.* replace"
        f" (run_id || range as run_id, run_at - to_days(range) as run_at) from winnow_history, range(1, {RUNS})"
    )
    seconds = measured(project, [WINNOW, "report"]).wall
    megabytes = (project.folder / "report.html").stat().st_size / 1e6
    print(f"report of 1,000 checks over {RUNS} runs: {megabytes:.1f} MB, written in {seconds:.0f} s")
