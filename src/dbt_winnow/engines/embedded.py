"""The engine that a new project gets, since it needs no server."""

DATABASE_FILE = "warehouse.duckdb"
# Its entry among a profile's outputs.
OUTPUT = f"{{type: duckdb, path: {DATABASE_FILE}}}"
# How it signs a Parquet file. It alone means infinity by the last nanosecond.
PARQUET_WRITER = "DuckDB"
# sqlglot's name for its SQL.
DIALECT = "duckdb"
