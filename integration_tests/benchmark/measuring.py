"""What the measurements share."""

import sys
import time
from pathlib import Path

import yaml

WORK = Path(__file__).with_name("scale.yml")
# A child's peak starts at its parent's size, so the command runs under a parent that is small.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def work_for(rows):
    return yaml.safe_load(WORK.read_text().replace("ROWS", str(rows)))


def measured(project, command):
    """The wall seconds and peak megabytes of a command that must succeed."""
    start = time.perf_counter()
    output = project.finish(sys.executable, "-c", PEAK, *command)
    return time.perf_counter() - start, int(output.split()[-1])
