"""winnow's cost as ratios to its peers, on the same rows: `make bench`. Give row counts to choose the sizes."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmark.batches import batch_sides
from benchmark.increments import increment_sides
from benchmark.measuring import SIZES
from benchmark.parsing import parse_sides
from benchmark.peer_checks import check_sides, small_check_sides
from benchmark.peer_routing import routing_sides, small_routing_sides
from benchmark.sides import HEADER, compare

SMALL_JOB = 2_000_000


def compared(title, make_sides, pairs, less=None):
    with tempfile.TemporaryDirectory() as folder:
        return compare(title, make_sides(Path(folder)), pairs, less)


def at_size(rows):
    """The wall times of winnow's own sides."""
    pairs = [("suite", "separate tests"), ("suite", "Soda Core")]
    checks = compared(f"40 checks, {rows:,} rows", partial(check_sides, rows=rows), pairs)
    pairs = [("clean view", "plain SQL"), ("clean table", "plain SQL")]
    routing = compared(f"routing, {rows:,} rows", partial(routing_sides, rows=rows), pairs)
    pairs = [("10 batches", "batches off"), ("1,000 batches", "10 batches")]
    compared(f"routing, {rows:,} rows", partial(batch_sides, rows=rows), pairs)
    for clean, append_only in [("view", False), ("view", True), ("table", False)]:
        sides = partial(increment_sides, rows=rows, clean=f"clean_{clean}", append_only=append_only)
        title = f"1% new on {rows:,}, clean {clean}{', append_only' if append_only else ''}"
        compared(title, sides, [("increment", "rebuild")], less="start-up")
    return {"suite": checks["suite"], "routing": routing["clean view"]}


def main():
    print(HEADER)
    for models in (1, 200):
        compared(f"cold parse, models: {models}", partial(parse_sides, models=models), [("package", "no package")])
    compared("small job, node times", partial(small_check_sides, rows=SMALL_JOB), [("suite", "separate tests")])
    compared("small job, node times", partial(small_routing_sides, rows=SMALL_JOB), [("clean view", "plain SQL")])

    sizes = list(map(int, sys.argv[1:])) or SIZES
    seconds = [at_size(rows) for rows in sizes]
    for work in seconds[0] if len(sizes) > 1 else []:
        growth = seconds[-1][work] / seconds[0][work]
        print(f"{work}: {sizes[-1] / sizes[0]:g} times the rows take {growth:.1f} times as long")


if __name__ == "__main__":
    main()
