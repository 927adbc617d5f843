name: winnow
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.10.8", "<3.0.0"]
profile: winnow_example

# The example exists only under its own profile. Disabling it would not do: its YAML
# would still collide with a model of the same name in a project that installs the package.
model-paths: ["{{ 'models' if target.profile_name == 'winnow_example' else 'no_models' }}"]
seed-paths: ["{{ 'seeds' if target.profile_name == 'winnow_example' else 'no_seeds' }}"]

macro-paths:
  - macros/checks
  - macros/command
  - macros/dialect
  - macros/results
  - macros/routing
  - macros/self_test
  - macros/support
  - macros/values
  # dbt parses every macro that it is shown. Another adapter is shown all the engines, to start its dialect from one.
  - >-
    macros/engines/{{ target.type
      if target.type in ['bigquery', 'databricks', 'doris', 'duckdb', 'postgres', 'snowflake', 'spark', 'trino'] else '' }}
  - >-
    macros/engines/{{ 'shared'
      if target.type in ['bigquery', 'databricks', 'doris', 'postgres', 'snowflake', 'spark', 'trino'] else 'none' }}
  - "macros/engines/{{ 'spark' if target.type == 'databricks' else 'no_parent' }}"
test-paths: []

clean-targets: [target, dbt_packages]

on-run-end:
  - "{{ winnow._after_run(results) }}"
  - "{{ winnow._after_builds(results) }}"

flags:
  send_anonymous_usage_stats: false
  validate_macro_args: true

models:
  winnow:
    +materialized: table
    +meta:
      owner: orders-team
