"""winnow's cost as ratios to its peers, on the same rows: `make bench`. Give row counts to choose the sizes."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmark.peer_checks import check_sides
from benchmark.peer_routing import routing_sides
from benchmark.sides import Side, dbt_side
from harness.project import Project

RUNS = 3


def compare(title, sides, pairs):
    """A first run, which is not timed, shows that all sides find the same faults."""
    faults = {}
    for name, side in sides.items():
        side.run()
        faults[name] = side.faults()
    first, *others = faults.values()
    assert all(found == first for found in others), faults

    rounds = [{name: side.run() for name, side in sides.items()} for _ in range(RUNS)]
    for ours, theirs in pairs:
        ratios = [median(costs[ours][part] / costs[theirs][part] for costs in rounds) for part in range(3)]
        seconds = [median(costs[name].wall for costs in rounds) for name in (ours, theirs)]
        print(
            f"{f'{title}: {ours} / {theirs}':64}" + "".join(f"{ratio:8.2f}" for ratio in ratios),
            f"   {seconds[0]:.1f} s / {seconds[1]:.1f} s",
            flush=True,
        )


def parse_sides(folder):
    sides = {}
    for name in ("package", "no package"):
        (folder / name).mkdir()
        project = Project.consumer(folder / name)
        project.write({"models/one.sql": "select 1 as n"})
        sides[name] = Side(dbt_side(project, "parse", "--no-partial-parse"), lambda: None)
    (folder / "no package" / "dbt_packages" / "winnow").unlink()
    return sides


def main():
    print(f"{'':64}{'CPU':>8}{'wall':>8}{'memory':>8}    wall times")
    with tempfile.TemporaryDirectory() as folder:
        compare("cold parse", parse_sides(Path(folder)), [("package", "no package")])
    for rows in list(map(int, sys.argv[1:])) or [1_000_000, 10_000_000]:
        with tempfile.TemporaryDirectory() as folder:
            pairs = [("suite", "separate tests"), ("suite", "Soda Core")]
            compare(f"40 checks, {rows:,} rows", check_sides(Path(folder), rows), pairs)
        with tempfile.TemporaryDirectory() as folder:
            pairs = [("clean view", "plain SQL"), ("clean table", "plain SQL")]
            compare(f"routing, {rows:,} rows", routing_sides(Path(folder), rows), pairs)


if __name__ == "__main__":
    main()
