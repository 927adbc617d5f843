"""The real Doris adapter, against stand-ins on loopback ports. This is not Doris."""

import pyarrow as pa

from harness.doris.server import StandIn
from harness.engines import doris
from harness.engines.base import GIVEN


class Engine(doris.Engine):
    def __init__(self, folder, password=""):
        self.stand_in = StandIn(password)
        ports = self.stand_in.port, self.stand_in.front_end.port
        super().__init__(folder, doris.Server("127.0.0.1", *ports, password=password))

    def take(self):
        """Each project has a stand-in of its own."""

    def store(self, tables):
        """The stand-in cannot read the definition of a struct, so a table with one is put straight into it."""
        evaluated = self.evaluated(tables).items()
        nested = {name: table for name, table in evaluated if any(map(pa.types.is_struct, table.schema.types))}
        super().store({name: content for name, content in tables.items() if name not in nested})
        for name, table in nested.items():
            self.stand_in.catalog.database.from_arrow(table).create(f"{GIVEN}.{name}")
