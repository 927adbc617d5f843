macros:
  - name: test_suite
    description: >
      Runs many checks as one dbt node, and counts those that failed. It fails if an `error` check does, and warns if
      only `warn` checks do. It always stores one verdict row a check, and takes no `warn_if`, `error_if`, `fail_calc`
      or `limit`.
    arguments:
      - {name: model, type: relation, description: The tested table. dbt passes it.}
      - name: checks
        type: list[dict[string, any]]
        description: "Each is a test's name with its arguments, and beside it an optional `name`, `severity` and `owner`."
