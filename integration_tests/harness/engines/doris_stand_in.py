"""The real Doris adapter, against stand-ins on loopback ports. This is not Doris."""

from harness.doris.server import StandIn
from harness.engines import doris


class Engine(doris.Engine):
    def __init__(self, folder, password=""):
        self.stand_in = StandIn(password)
        ports = self.stand_in.port, self.stand_in.front_end.port
        super().__init__(folder, doris.Server("127.0.0.1", *ports, password=password))

    def take(self):
        """Each project has a stand-in of its own."""
