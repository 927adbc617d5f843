"""All that the harness asks of an engine. To run the cases on another, add a class with these methods to ENGINES.

Cases describe their tables as DuckDB queries. Another engine evaluates them in an in-memory DuckDB and stores the rows.
"""

import json
import os
from contextlib import contextmanager

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager

GIVEN = "given"
BUILT = "main"


class DuckDB:
    def __init__(self, folder):
        self.path = folder / "warehouse.duckdb"

    def profile(self):
        return {"type": "duckdb", "path": str(self.path), "schema": BUILT, "threads": 1}

    @contextmanager
    def lent(self):
        """While dbt, in this process, has the database."""
        try:
            yield
        finally:
            DuckDBConnectionManager.close_all_connections()

    def store(self, tables):
        """Make each table in the GIVEN schema, from a query or from (column types, rows)."""
        with duckdb.connect(self.path) as database:
            database.execute(f"create schema if not exists {GIVEN}")
            for name, content in tables.items():
                create = f'create or replace table {GIVEN}."{name}" as '
                if isinstance(content, str):
                    database.execute(create + content)
                    continue
                types, rows = content
                file = self.path.with_name("rows.json")
                file.write_text("\n".join(json.dumps(dict(zip(types, row, strict=True)), default=str) for row in rows))
                database.execute(create + "from read_json(?, columns = ?, format = 'nd')", [str(file), types])

    def rows(self, table, schema=BUILT):
        with duckdb.connect(self.path, read_only=True) as database:
            cursor = database.execute(f'from "{schema}"."{table}"')
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def execute(self, sql):
        with duckdb.connect(self.path) as database:
            database.execute(sql)

    def contents(self):
        """Every table's and view's rows, in a form that can be compared."""
        return {(schema, name): sorted(map(str, self.rows(name, schema))) for schema, name in self.table_names()}

    def table_names(self):
        with duckdb.connect(self.path, read_only=True) as database:
            return sorted(database.sql("select table_schema, table_name from information_schema.tables").fetchall())


ENGINES = {"duckdb": DuckDB}


def engine_in(folder):
    return ENGINES[os.environ.get("WINNOW_TEST_ENGINE", "duckdb")](folder)
