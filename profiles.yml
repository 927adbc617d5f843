winnow_example:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: winnow_example.duckdb
      threads: 1
