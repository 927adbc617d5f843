"""The server that `make test-postgres` starts. Each project has a database of its own."""

import os
import secrets
from contextlib import closing

import psycopg2
import pyarrow as pa
from psycopg2.extensions import AsIs, adapt
from psycopg2.extras import RealDictCursor, execute_values

from harness.engines.base import BUILT, GIVEN, BaseEngine, quoted_name

USER = "winnow"
PLAIN_TYPES = {
    "bool": "boolean",
    "float": "real",
    "double": "double precision",
    "date32[day]": "date",
    "time64[us]": "time",
}


def type_for(arrow):
    if pa.types.is_decimal(arrow):
        return f"numeric({arrow.precision}, {arrow.scale})"
    if pa.types.is_timestamp(arrow):
        return "timestamptz" if arrow.tz else "timestamp"
    if pa.types.is_list(arrow):
        return f"{type_for(arrow.value_type)}[]"
    if pa.types.is_integer(arrow):
        return "bigint" if arrow.bit_width == 64 else "integer"
    return PLAIN_TYPES.get(str(arrow), "text")


def defined(fields, cursor):
    """Columns as CREATE lists them. A struct gets a composite type."""
    columns = []
    for field in fields:
        type_name = type_for(field.type)
        if pa.types.is_struct(field.type):
            type_name = f"{GIVEN}.struct_{secrets.token_hex(6)}"
            cursor.execute(f"create type {type_name} as ({defined(field.type, cursor)})")
        columns.append(f"{quoted_name(field.name)} {type_name}")
    return ", ".join(columns)


def as_row(value):
    if not isinstance(value, dict):
        return value
    return AsIs(f"row({', '.join(adapt(as_row(member)).getquoted().decode() for member in value.values())})")


class Engine(BaseEngine):
    name = "postgres"

    def __init__(self, folder):
        super().__init__(folder)
        assert "WINNOW_TEST_POSTGRES" in os.environ, "no server is named: run `make test-postgres`"
        self.socket_folder, self.database = os.environ["WINNOW_TEST_POSTGRES"], "postgres"
        own = f"test_{secrets.token_hex(6)}"
        self.execute(f"create database {own}")
        self.database = own
        self.execute(f"create schema {BUILT}")

    def profile(self):
        login = {"host": self.socket_folder, "port": 5432, "user": USER, "password": ""}
        return {"type": "postgres", **login, "dbname": self.database, "schema": BUILT, "threads": 1}

    def connection(self):
        connection = psycopg2.connect(host=self.socket_folder, port=5432, user=USER, dbname=self.database)
        connection.autocommit = True
        return closing(connection)

    def execute(self, sql):
        with self.connection() as connection:
            cursor = connection.cursor(cursor_factory=RealDictCursor)
            cursor.execute(sql)
            return list(map(dict, cursor.fetchall())) if cursor.description else []

    def store(self, tables):
        with self.connection() as connection:
            cursor = connection.cursor()
            cursor.execute(f"create schema if not exists {GIVEN}")
            for name, table in self.evaluated(tables).items():
                stored = f"{GIVEN}.{quoted_name(name)}"
                columns = defined(table.schema, cursor)
                cursor.execute(f"drop table if exists {stored} cascade; create table {stored} ({columns})")
                rows = zip(*(map(as_row, column.to_pylist()) for column in table.columns), strict=True)
                execute_values(cursor, f"insert into {stored} values %s", list(rows), page_size=5000)

    def rows(self, table, schema=BUILT):
        return self.execute(f"select * from {quoted_name(schema)}.{quoted_name(table)}")

    def table_names(self):
        listed = "select table_schema, table_name from information_schema.tables"
        rows = self.execute(f"{listed} where table_schema not in ('pg_catalog', 'information_schema')")
        return sorted(tuple(row.values()) for row in rows)
