"""Lands a file on an engine with transactions: straight into the table, in one of them."""

from collections.abc import Iterable
from dataclasses import replace

from dbt_winnow.engines import TransactionalEngine
from dbt_winnow.load.batches import Batch
from dbt_winnow.load.landing import AlreadyLoaded, Arrival, Landed, LandingTable
from dbt_winnow.load.numbering import Tally, numbered_runs


def land_directly(engine: TransactionalEngine, arrival: Arrival, batches: Iterable[Batch]) -> Landed | AlreadyLoaded:
    with engine.whole():
        engine.wait_for_other_loads()
        table = LandingTable(engine, arrival)
        if earlier := table.earlier_load():
            return earlier
        record, tally = table.next_record(rows=0), Tally()
        table.make()
        for run in numbered_runs(batches, record.first_input_id, tally, table.columns_for):
            engine.append(table.relation, run, table.constants(record))
        return table.confirm(replace(record, row_count=tally.rows), tally)
