{# What the pre-hook does for an incremental model that is being built. #}

{% macro _make_room() %}
    {% set plan = winnow._shared().plan %}
    {% if not is_incremental() %}
        {% if plan.code %}{% do winnow._write_fingerprints(plan) %}{% endif %}
        {{ return(none) }}
    {% endif %}

    {% do winnow._make_temporary('winnow_stale', winnow._no_records({'input_id': 'bigint', '_is_gone': 'boolean'})) %}
    {% if plan.batches %}{% do winnow._make_temporary('winnow_batches', plan.batches.shape) %}{% endif %}
    {% do winnow._match_columns(plan) %}
    {% if not winnow._adds_to_table() %}
        {{ return(none) }}
    {% elif not plan.given %}
        {% do winnow._in_transaction('delete from ' ~ this) %}
        {{ return(none) }}
    {% elif plan.code %}
        {% do winnow._list_stale_verdicts(plan) %}
    {% else %}
        {# A destination also changes when an old row changes sides, so `appended_ids` would often be tried in vain. #}
        {% set increments = winnow._dialect().increments() %}
        {% do winnow._list_as_stale(increments.differing_ids(plan.given, this, plan.compared), '') %}
    {% endif %}
    {% do winnow._delete_stale(this) %}
{% endmacro %}

{% macro _list_stale_verdicts(plan) %}
    {% set distrust = winnow._distrust_of_fingerprints(plan) %}
    {% if distrust %}
        {% do winnow._start_over(plan, distrust) %}
    {% else %}
        {% do winnow._list_changed_inputs(plan) %}
        {% if plan.outdated %}{% do winnow._list_as_stale(plan.outdated) %}{% endif %}
    {% endif %}
    {% if plan.batches %}
        {% do winnow._insert('winnow_batches', plan.batches.statuses) %}
        {% do winnow._list_as_stale(plan.batches.outdated) %}
    {% endif %}
    {% if distrust %}{{ return(none) }}{% endif %}

    {% if plan.rivals %}{% do winnow._list_as_stale(plan.rivals) %}{% endif %}
    {% if plan.rivals and winnow._has_repeated_stale_id() %}
        {% do winnow._start_over(plan, 'an input_id is repeated') %}
    {% else %}
        {% do winnow._discount_stale_rows(plan) %}
    {% endif %}
{% endmacro %}

{# Rows that share an id may have different keys, so the rivals would have rivals. #}
{% macro _has_repeated_stale_id() %}
    {{ return(winnow._of_stale_rows(['input_id'], 'count(input_id) - count(distinct input_id)') > 0) }}
{% endmacro %}

{# An aggregate over those columns of the table's stale rows. #}
{% macro _of_stale_rows(columns, aggregate) %}
    {% set stale = winnow._dialect().increments().rows_with_ids(columns, this, 'winnow_stale') %}
    {% set query = winnow._query({'stale': stale}, winnow._select([aggregate], 'stale')) %}
    {{ return(run_query(winnow._finished(query))[0][0]) }}
{% endmacro %}

{% macro _start_over(plan, cause) %}
    {% do log('winnow: ' ~ model.name ~ ' classifies every input again, since ' ~ cause ~ '.', info=true) %}
    {% do winnow._in_transaction('delete from ' ~ this) %}
    {% do winnow._write_fingerprints(plan) %}
    {% do winnow._list_as_stale(winnow._select(['input_id'], winnow._fingerprint_table())) %}
{% endmacro %}

{% macro _list_as_stale(query, columns='(input_id)') %}
    {% do winnow._insert('winnow_stale ' ~ columns, query) %}
{% endmacro %}

{# A NULL id cannot be looked up, so its rows are always stale. #}
{% macro _delete_stale(table) %}
    {% do winnow._in_transaction('delete from ' ~ table ~ ' where input_id in (select input_id from winnow_stale);\n'
        ~ 'delete from ' ~ table ~ ' where input_id is null') %}
{% endmacro %}

{% macro _insert(table, query) %}
    {% do winnow._in_transaction('insert into ' ~ table ~ '\n'
        ~ winnow._with_parents(query, winnow._ephemeral_parents())) %}
{% endmacro %}

{% macro _make_temporary(name, query) %}
    {% do winnow._in_transaction(winnow._dialect().increments().temporary_table(name,
        winnow._with_parents(query, winnow._ephemeral_parents()))) %}
{% endmacro %}

{# run_query() would not begin it. #}
{% macro _in_transaction(sql) %}
    {% call statement('winnow_stale') %}{{ sql }}{% endcall %}
{% endmacro %}
