name: winnow
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.10.8", "<1.13.0"]
profile: winnow_example

# The example exists only under its own profile. Disabling it would not do: its YAML
# would still collide with a model of the same name in a project that installs the package.
model-paths: ["{{ 'models' if target.profile_name == 'winnow_example' else 'no_models' }}"]
seed-paths: ["{{ 'seeds' if target.profile_name == 'winnow_example' else 'no_seeds' }}"]

macro-paths:
  - macros/checks
  - macros/results
  - macros/routing
  - macros/support
  - macros/dialect/common
  # dbt parses every macro that it is shown, so the other engines' are left out.
  - "macros/dialect/{{ target.type }}"
  # Read as macros, the generic tests keep their signatures, which dbt checks their YAML against.
  - tests/generic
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
    # For Doris, whose default is 3.
    +replication_num: 1
    +meta:
      owner: orders-team

seeds:
  winnow:
    +replication_num: 1
