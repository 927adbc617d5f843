"""The Doris server that DORIS_HOST names."""

import os
from contextlib import closing
from dataclasses import dataclass

import mysql.connector
import pyarrow as pa

from harness.engines.base import BUILT, GIVEN, SharedEngine

ONE_REPLICA = "properties ('replication_num' = '1')"
MARKER = "winnow_test_server"
OWN_DATABASES = {"information_schema", "mysql", "__internal_schema"}


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    http_port: int
    user: str = "root"
    password: str = ""


def named_server():
    assert os.environ.get("DORIS_HOST"), "no Doris server is named: set DORIS_HOST"
    return Server(
        os.environ["DORIS_HOST"],
        int(os.environ.get("DORIS_PORT", 9030)),
        int(os.environ.get("DORIS_HTTP_PORT", 8030)),
        os.environ.get("DORIS_USER", "root"),
        os.environ.get("DORIS_PASSWORD", ""),
    )


def type_for(arrow):
    if pa.types.is_decimal(arrow):
        return f"decimal({arrow.precision}, {arrow.scale})"
    if pa.types.is_timestamp(arrow):
        return "timestamptz(6)" if arrow.tz else "datetime(6)"
    if pa.types.is_struct(arrow):
        return f"struct<{', '.join(f'`{field.name}`: {type_for(field.type)}' for field in arrow)}>"
    plain = {"bool": "boolean", "int32": "int", "float": "float", "double": "double", "date32[day]": "date"}
    return plain.get(str(arrow), "bigint" if pa.types.is_integer(arrow) else "string")


def literal(value):
    if isinstance(value, dict):
        return f"struct({', '.join(map(literal, value.values()))})"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return "'" + str(value).replace("\\", "\\\\").replace("'", "\\'") + "'"


class Engine(SharedEngine):
    name = "doris"

    def __init__(self, folder, server=None):
        super().__init__(folder)
        self.server = server or named_server()

    def profile(self):
        login = {"username": self.server.user, "password": self.server.password}
        return {"type": "doris", "host": self.server.host, "port": self.server.port, "schema": BUILT, **login}

    def settings(self):
        url = f"http://{self.server.host}:{self.server.http_port}"
        return {
            "models": {"+replication_num": 1},
            "seeds": {"+replication_num": 1},
            "data_tests": {"+replication_num": 1},
            "vars": {"winnow_stream_load_url": url},
        }

    def run(self, *statements):
        self.take()
        server = self.server
        login = {"host": server.host, "port": server.port, "user": server.user, "password": server.password}
        with closing(mysql.connector.connect(**login)) as connection:
            cursor = connection.cursor(dictionary=True, buffered=True)
            for statement in statements:
                cursor.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def databases(self):
        return {next(iter(row.values())) for row in self.run("show databases")} - OWN_DATABASES

    def empty(self):
        found = self.databases()
        assert MARKER in found or not found, "the tests drop every database, so they need a server that has none"
        self.run(
            f"create database if not exists {MARKER}", *(f"drop database `{name}` force" for name in found - {MARKER})
        )

    def store(self, tables):
        statements = [f"create database if not exists {GIVEN}"]
        for name, table in self.evaluated(tables).items():
            # A table cannot begin with text or a float, so a view hides the key that is put before them.
            names = ["`" + column.replace("`", "``") + "`" for column in table.column_names]
            columns = ", ".join(f"{sql} {type_for(field.type)}" for sql, field in zip(names, table.schema, strict=True))
            stored = f"{GIVEN}.{name}_rows"
            rows = ", ".join(f"(0, {', '.join(map(literal, row.values()))})" for row in table.to_pylist())
            statements += [
                f"drop table if exists {stored} force",
                f"create table {stored} (_key int, {columns}) duplicate key (_key) {ONE_REPLICA}",
                *([f"insert into {stored} values {rows}"] if rows else []),
                f"create or replace view {GIVEN}.{name} as select {', '.join(names)} from {stored}",
            ]
        self.run(*statements)

    def rows(self, table, schema=BUILT):
        relation = f"`{schema}`.`{table}`"
        flags = [row["Field"] for row in self.run(f"desc {relation}") if row["Type"].lower() == "boolean"]
        rows = self.run(f"select * from {relation}")
        return [row | {name: bool(row[name]) for name in flags if row[name] is not None} for row in rows]

    def execute(self, sql):
        self.run(sql)

    def table_names(self):
        rows = self.run("select table_schema, table_name from information_schema.tables")
        return sorted(pair for row in rows if (pair := tuple(row.values()))[0] not in OWN_DATABASES)
