{# An incremental routing model works in two steps of one transaction. A pre-hook lists in `winnow_stale` each input
   that a rebuild would treat otherwise, and deletes its row. The model's SQL then routes those inputs. Rows are
   compared, not counted from the last run, so it does not matter which runs were missed. A plan tells the hooks what to
   do. Its `given` is a query of every input, and `compared` are the columns in which a change makes one stale. #}

{% macro _is_incremental_model() %}
    {{ return(winnow._this_node().config.materialized == 'incremental' and not winnow._in_unit_test()) }}
{% endmacro %}

{# Under --empty and --sample, the inputs that are hidden would seem to be gone. #}
{% macro _adds_to_table() %}
    {{ return(winnow._is_building() and is_incremental() and not flags.EMPTY
        and not invocation_args_dict.get('sample')) }}
{% endmacro %}

{# The SQL of a run that routes no increment: a rebuild, or no rows for a table that must stay as it is. #}
{% macro _without_increment(rebuild) %}
    {{ return(winnow._no_rows_of(rebuild) if winnow._is_building() and is_incremental() else rebuild) }}
{% endmacro %}

{# The SQL of a macro that only copies rows. `columns` are its others than input_id, quoted. #}
{% macro _copying(select, columns, where, may_grow=false) %}
    {% if not winnow._is_incremental_model() %}{{ return(winnow._finished(select)) }}{% endif %}
    {% do winnow._verify_incremental(where) %}
    {% do winnow._shared().update(plan={'where': where, 'given': select, 'compared': columns, 'may_grow': may_grow}) %}
    {{ return(winnow._finished(
        winnow._query(winnow._stale_inputs(select), winnow._select(['*'], 'inputs'), ['given'])
            if winnow._adds_to_table() else winnow._without_increment(select))) }}
{% endmacro %}

{# The SQL of a macro whose few rows are all written again. #}
{% macro _replacing(select, key, where) %}
    {% if not winnow._is_incremental_model() %}{{ return(winnow._finished(select)) }}{% endif %}
    {% do winnow._verify_incremental(where, key) %}
    {% do winnow._shared().update(plan={'where': where}) %}
    {{ return(winnow._finished(select if winnow._adds_to_table() else winnow._without_increment(select))) }}
{% endmacro %}

{# CTEs that end in `inputs`: the stale ones of those that a query gives. #}
{% macro _stale_inputs(given) %}
    {{ return({
        'given': given, 'inputs': winnow._dialect().increments().rows_with_ids(['*'], 'given', 'winnow_stale'),
    }) }}
{% endmacro %}

{% macro _verify_incremental(where, key='input_id') %}
    {% set keys = [model.config.unique_key] if model.config.unique_key is string
        else model.config.unique_key or [key] %}
    {% if not winnow._dialect().increments or winnow._is_fusion() %}
        {% do winnow._refuse(where, ('under Fusion' if winnow._is_fusion() else 'on this adapter')
            ~ ' winnow cannot replace outdated rows in one transaction, so an incremental model '
            ~ 'could keep verdicts that no longer hold. Set `materialized: table`.') %}
    {% elif keys | map('lower') | list != [key] %}
        {% do winnow._refuse(where, 'with `unique_key: ' ~ keys | join(', ')
            ~ '`, dbt would overwrite inputs. Remove it. To keep one row a key, give the contract a `dedupe`.') %}
    {% elif model.config.incremental_strategy == 'microbatch' %}
        {% do winnow._refuse(where,
            'a microbatch hides the other inputs, which the table is compared with. Remove `incremental_strategy`.') %}
    {% elif model.config['pre-hook'] | selectattr('sql', 'eq', winnow._hooks().pre_hook) | list | length != 1 %}
        {% do winnow._refuse(where, 'an incremental model must call one routing macro, once, and outside any {% if %}. '
            ~ 'Do that, or set `materialized: table`.') %}
    {% endif %}
{% endmacro %}
