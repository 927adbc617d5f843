"""A stand-in for Doris's SQL port. It refuses what Doris is known to refuse, and has DuckDB do the rest."""

import asyncio
import threading

import duckdb
from mysql_mimic import ColumnType, MysqlServer, ResultColumn
from mysql_mimic.auth import IdentityProvider, NativePasswordAuthPlugin, User
from mysql_mimic.errors import MysqlError
from mysql_mimic.session import BaseSession
from mysql_mimic.variables import GlobalVariables, SessionVariables

from harness.doris.statements import Catalog, RefusedError
from harness.doris.stream_load import BackEnd, FrontEnd

_WIRE_TYPES = {
    "BOOLEAN": ColumnType.TINY,
    "DECIMAL": ColumnType.NEWDECIMAL,
    "DATE": ColumnType.DATE,
    "TIMESTAMP": ColumnType.DATETIME,
    **dict.fromkeys(["FLOAT", "DOUBLE"], ColumnType.DOUBLE),
    **dict.fromkeys(["TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"], ColumnType.LONGLONG),
}


def _encoded(_column, value):
    return str(int(value) if isinstance(value, bool) else value).encode()


class _Session(BaseSession):
    def __init__(self, catalog):
        self.catalog, self.variables = catalog, SessionVariables(GlobalVariables())
        self.username = self.database = None

    async def handle_query(self, sql, attrs):
        try:
            rows, columns = self.catalog.answer(sql)
        except (duckdb.Error, RefusedError) as error:
            raise MysqlError(str(error)) from error
        wire = [
            (name, _WIRE_TYPES.get(str(kind).partition("(")[0], ColumnType.VAR_STRING)) for name, kind, *_ in columns
        ]
        return rows, [ResultColumn(name, kind, text_encoder=_encoded) for name, kind in wire]


class _Users(IdentityProvider):
    def __init__(self, password):
        self.hashed = NativePasswordAuthPlugin.create_auth_string(password) if password else None

    async def get_user(self, username):
        return User(username, self.hashed, NativePasswordAuthPlugin.name)


class StandIn:
    def __init__(self, password):
        self.catalog = Catalog()
        self.back_end = BackEnd(self.catalog, password)
        self.front_end = FrontEnd(self.back_end, password)
        server = MysqlServer(lambda: _Session(self.catalog), identity_provider=_Users(password))
        loop = asyncio.new_event_loop()
        loop.run_until_complete(server.start_server(host="127.0.0.1", port=0))
        self.port = server.sockets()[0].getsockname()[1]
        threading.Thread(target=loop.run_forever, daemon=True).start()
