winnow_example:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: winnow_example.duckdb
      threads: 1
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', 'localhost') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      schema: winnow_example
    doris:
      type: doris
      host: "{{ env_var('DORIS_HOST') }}"
      port: "{{ env_var('DORIS_PORT', '9030') | as_number }}"
      username: "{{ env_var('DORIS_USER', 'root') }}"
      password: "{{ env_var('DORIS_PASSWORD', '') }}"
      schema: winnow_example
    spark:
      type: spark
      method: session
      host: NA
      schema: winnow_example
      server_side_parameters:
        # The made-up payments come from dbt.dateadd, which works in the session's zone.
        spark.sql.session.timeZone: UTC
        spark.sql.shuffle.partitions: "2"

