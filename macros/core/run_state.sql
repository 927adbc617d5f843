{# Returns what a node leaves for its own hooks and for the end of the run, by default the running node. `graph` is all
   that they share, and its nodes cannot hold this, since dbt 1.12 gives each reader a new copy.
   - inputs: [macro, id] for the parent that each routing macro was given.
   - plan: that of a classified model.
   - gates, increment: what the pre-hook must try, and what it must do for an incremental model.
   - summary: how a check's failures are put into words.
   - diagnoses: the `diagnosis` of each member of a suite by its place, or of a single check at 0.
   - refusal: the error that stopped the node. #}
{% macro _run_state(unique_id=none) %}
    {%- set id = unique_id or (model or {}).get('unique_id') %}
    {%- set states = graph.setdefault('winnow', {}) if id in graph.get('nodes', {}) else {} %}
    {{- return(states.setdefault(id, {
        'inputs': [], 'plan': none, 'gates': [], 'increment': none, 'summary': none, 'diagnoses': {}, 'refusal': none,
    })) }}
{%- endmacro %}

{# Returns whether dbt is building models. Commands that only compile or show one run no hook, and get the SQL of a
   rebuild. #}
{% macro _is_building() %}
    {{- return(execute and flags.WHICH in ['run', 'build', 'retry', 'snapshot']) }}
{%- endmacro %}

{# Returns whether the node's SQL will run. Under commands that only compile, tables may not exist yet. #}
{% macro _runs_sql() %}
    {{- return(flags.WHICH in ['run', 'build', 'test', 'retry', 'run-operation'] and not winnow._in_unit_test()) }}
{%- endmacro %}
