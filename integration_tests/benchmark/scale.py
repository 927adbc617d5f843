"""Time and peak memory of the example's routing at growing sizes: `make scale`."""

import os
import subprocess
import tempfile
from pathlib import Path

from harness.project import DBT, Project

SIZES = [1_000_000, 10_000_000]
# One row in 50 has a bad amount, and one in 200 repeats the order before it.
ORDERS = """
    select i as input_id, (900000 + i - (i % 200 = 0)::int)::text as order_id, (i % 10 + 1)::text as customer_id,
        if(i % 50 = 1, 'x', (i * 7919 % 100000 / 100)::decimal(12, 2)::text) as order_amount,
        ['CREATED', 'PAID'][i % 2 + 1] as status, '1' as event_version, 'EV-' || i as event_id,
        (timestamp '2026-01-01' + to_seconds(i))::text as event_time,
        (i * 31 % 10000 / 100)::decimal(12, 2)::text as paid_amount, '0.00' as refund_amount,
        ['EAST', 'WEST'][i % 2 + 1] as region, 'COURSE_SIMULATION' as data_source
    from range({rows}) r(i)"""
ROUTED = ["orders_raw", "orders_classified", "orders_rejected", "orders_clean"]


def peak_megabytes(project, *arguments):
    """Run dbt in a process of its own, which is the only way to read its peak alone."""
    command = [DBT, "--quiet", *arguments, "--profiles-dir", "."]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=project.folder).pid, 0)
    assert status == 0
    return usage.ru_maxrss // 1024


def measure_routing(folder, rows):
    project = Project.example(folder)
    project.give({"orders": ORDERS.format(rows=rows)})
    project.write({"models/orders/orders_raw.sql": "{{ winnow.stage(source('given', 'orders')) }}"})
    project.succeed("seed")
    megabytes = peak_megabytes(project, "run", "--select", *ROUTED)
    seconds = sum(result["execution_time"] for result in project.last_results().values())
    print(f"routing, {rows:>10,} rows: {seconds:5.1f} s, {megabytes:,} MB at the peak")


def main():
    for rows in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure_routing(Path(folder), rows)


if __name__ == "__main__":
    main()
