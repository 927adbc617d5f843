"""Time and peak memory of proofs, routing and every check, at growing sizes: `make scale`."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import yaml

from harness.cases import as_cases
from harness.checks import build_checks, checks_of, run_checks
from harness.project import DBT, PACKAGE, Project

SIZES = [1_000_000, 10_000_000]
WORK = Path(__file__).with_name("scale.yml")
ROUTED = ["orders_raw", "orders_classified", "orders_rejected", "orders_clean"]


def work_for(rows):
    return yaml.safe_load(WORK.read_text().replace("ROWS", str(rows)))


def peak_megabytes(project, *arguments):
    """Run dbt in a process of its own, which is the only way to read its peak alone."""
    command = [DBT, "--quiet", *arguments, "--profiles-dir", "."]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=project.folder).pid, 0)
    assert status == 0
    return usage.ru_maxrss // 1024


def measure_routing(folder, rows):
    project = Project.example(folder)
    project.give({"orders": work_for(rows)["orders"]})
    project.write({"models/orders/orders_raw.sql": "{{ winnow.stage(source('given', 'orders')) }}"})
    project.succeed("seed")
    megabytes = peak_megabytes(project, "run", "--select", *ROUTED)
    seconds = sum(result["execution_time"] for result in project.last_results().values())
    return {"routing, seconds": seconds, "routing, peak MB": megabytes}


def measure_checks(folder, rows):
    checks = checks_of(as_cases([work_for(rows)["checks"]]))
    run = run_checks(Project.consumer(folder), checks)
    assert all(run.verdict(check.name) != "error" for check in checks), run.output
    return {check.given.get("label", check.test): run.results[check.name]["execution_time"] for check in checks}


def seconds_of(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure_proofs(folder):
    (folder / "example").mkdir()
    example = Project.example(folder / "example")
    shutil.copy(PACKAGE / "winnow_breakages.yml", example.folder)
    example.succeed("parse")
    build, proof = seconds_of(lambda: example.succeed("build")), seconds_of(lambda: example.winnow("prove"))
    print(f"proving the example: {proof:.1f} s, {proof / build:.2f} times its dbt build")

    large = Project.consumer(folder)
    checks = checks_of(as_cases([work_for(SIZES[0])["proofs"]]))
    build_checks(large, checks)
    runs = []
    seconds = seconds_of(lambda: runs.append(large.winnow("prove")))
    print(f"proving {len(checks)} checks on {SIZES[0]:,} rows: {seconds:.1f} s. {runs[0].output.splitlines()[-1]}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure_proofs(Path(folder))
    print(f"{'':34}" + "".join(f"{rows:>12,}" for rows in SIZES))
    for measure in (measure_routing, measure_checks):
        figures = []
        for rows in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                figures.append(measure(Path(folder), rows))
        for label in sorted(figures[-1], key=figures[-1].get, reverse=True):
            print(f"{label:34}" + "".join(f"{figure[label]:12,.2f}" for figure in figures))


if __name__ == "__main__":
    main()
