{# What decisions and corrections share. Both are tables that people add to, in which the latest row counts. #}

{# As `_table`. A source that is not there yet has no `sql`, and stands for no rows. #}
{% macro _record_table(relation, where, key) %}
    {% set node = winnow._is_relation(relation) and winnow._node_of(relation) %}
    {% if node and node.resource_type == 'source' and flags.INTROSPECT is not false
        and not winnow._dialect().exists(relation) %}
        {{ return({'sql': none, 'label': winnow._label(node), 'node': node, 'columns': none}) }}
    {% endif %}
    {# --sample would bring withdrawn rows back. #}
    {{ return(dict(winnow._table(relation, where, key), sql=winnow._unsampled(relation) | string)) }}
{% endmacro %}

{# `was_used` is true of a row of the classified table that a record has touched, and reads `column`. #}
{% macro _verify_never_used(table, kind, column, was_used, where) %}
    {% set node = winnow._this_node() %}
    {% set built = node.resource_type == 'model'
        and winnow._having(winnow._node_table(node), ['warnings', 'all_reasons']) %}
    {% if built and winnow._seen_columns(built, [column])
        and run_query(winnow._finished(winnow._select(['1'], built.sql, ['where ' ~ was_used, 'limit 1']))).rows %}
        {% do winnow._refuse(where, 'the source ' ~ table.label ~ ' does not exist, but this model was last built with '
            ~ kind ~ ', and would now undo them. Restore that table, or correct the name of the source. '
            ~ 'To go on without them, drop the table of this model.') %}
    {% elif winnow._is_building() %}
        {% do log('winnow: ' ~ winnow._printable(table.label) ~ ' does not exist yet, so ' ~ winnow._label(node)
            ~ ' has no ' ~ kind ~ '.', info=true) %}
    {% endif %}
{% endmacro %}

{# A query with no rows. `types` maps each column to its type. #}
{% macro _no_records(types) %}
    {% set selected = [] %}
    {% for name, type in types.items() %}
        {% do selected.append(winnow._dialect().cast('null', type) ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return(winnow._select(selected, '(select 1 as _one) as no_rows', ['where false'])) }}
{% endmacro %}

{# The columns that `_latest_records` needs. #}
{% macro _record_times(column) %}
    {{ return([
        winnow._as_type(column, 'timestamp') ~ ' as _at',
        'not (' ~ winnow._is_missing(winnow._as_text(column)) ~ ') as _is_dated',
    ]) }}
{% endmacro %}

{# A time that cannot be read might be the latest, so its row counts beside the latest. #}
{% macro _latest_records(records, subject) %}
    {% set recency = 'rank() over (partition by ' ~ subject ~ ' order by _at desc nulls last) as _recency' %}
    {{ return(winnow._query({'dated': winnow._select(['*', recency], records)},
        winnow._select(['*'], 'dated', ['where _recency = 1 or (_is_dated and _at is null)']))) }}
{% endmacro %}

{% macro _disagree(column) %}
    {{ return('count(distinct ' ~ column ~ ') > 1 or count(' ~ column ~ ') not in (0, count(*))') }}
{% endmacro %}
