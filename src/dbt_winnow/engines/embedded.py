"""The engine that a new project gets, since it needs no server."""

DATABASE_FILE = "warehouse.duckdb"
# Its entry among a profile's outputs.
OUTPUT = f"{{type: duckdb, path: {DATABASE_FILE}}}"
