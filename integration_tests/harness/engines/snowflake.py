"""The real dbt-snowflake on fakesnow, which is DuckDB underneath. It shows plumbing and capitals, and no meaning."""

from contextlib import contextmanager
from unittest.mock import patch

from fakesnow.cursor import FakeSnowflakeCursor
from fakesnow.instance import FakeSnow
from snowflake.connector import DictCursor

from harness.engines.base import GIVEN, BaseEngine, quoted_name

DATABASE = "SHOP"
# It confuses `main` with a schema of its own.
SCHEMA = "built"
LACKING = {
    ", 1, 0, 's')": ")",
    " collate 'utf8'": "",
    "to_number(": "cast(concat('0x', ",
    ", 'XXXXXXXXXXXXXXX', 19, 0)": ") as bigint)",
}


class Engine(BaseEngine):
    name = "snowflake"

    def __init__(self, folder):
        super().__init__(folder)
        self.fake = FakeSnow()
        self.connection = self.fake.connect(database=DATABASE, schema=SCHEMA)

    def profile(self):
        login = {"account": "none", "user": "none", "password": "none"}
        return {"type": "snowflake", **login, "database": DATABASE.lower(), "schema": SCHEMA, "threads": 1}

    @contextmanager
    def lent(self):
        send = FakeSnowflakeCursor.execute

        def execute(cursor, sql, *others, **named):
            for lacking, instead in LACKING.items():
                sql = sql.replace(lacking, instead)
            return send(cursor, sql, *others, **named)

        with (
            patch("snowflake.connector.connect", self.fake.connect),
            patch.object(FakeSnowflakeCursor, "execute", execute),
        ):
            yield

    def execute(self, sql):
        rows = self.connection.cursor(DictCursor).execute(sql).fetchall()
        return [{name.lower() if name.isupper() else name: cell for name, cell in row.items()} for row in rows]

    def store(self, tables, schema=GIVEN):
        """A name that needs no quotes is in capitals."""
        self.execute(f"create schema if not exists {schema}")
        for name, table in self.evaluated(tables).items():
            names = [one.upper() if one.isidentifier() and one.islower() else one for one in table.column_names]
            with self.fake.duck_conn.cursor() as cursor:
                cursor.register("arriving", table.rename_columns(names))
                stored = f"{DATABASE}.{schema.upper()}.{quoted_name(name.upper())}"
                cursor.execute(f"create or replace table {stored} as from arriving")

    def rows(self, table, schema=SCHEMA):
        return self.execute(f"select * from {schema}.{table}")

    def table_names(self):
        listed = "select table_schema, table_name from information_schema.tables"
        return sorted(tuple(map(str.lower, row.values())) for row in self.execute(listed))
