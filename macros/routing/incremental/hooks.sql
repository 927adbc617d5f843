{# What the hooks do for an incremental model that is being built. #}

{% macro _handed_plan() %}
    {{ return(winnow._is_building() and winnow._is_incremental_model() and winnow._shared().get('plan')) }}
{% endmacro %}

{% macro _leave_stamp() %}
    {% set plan = winnow._handed_plan() %}
    {{ return(winnow._dialect().increments().stamping(this, plan.stamp) if plan and plan.stamp and not flags.EMPTY
        else '') }}
{% endmacro %}

{% macro _delete_stale_rows() %}
    {% set plan = winnow._handed_plan() %}
    {% if not plan or not is_incremental() %}{{ return('') }}{% endif %}
    {% set increments = winnow._dialect().increments() %}
    {% do winnow._in_transaction(increments.temporary_table('winnow_stale', 'input_id bigint, _is_gone boolean')) %}
    {% do winnow._verify_same_columns(plan.where) %}
    {% if not winnow._adds_to_table() %}{{ return('') }}{% endif %}

    {% if plan.stamp and plan.stamp != increments.stamp_of(this) %}
        {{ return(winnow._starting_over(plan,
            'its contract, or code that its inputs come from, is not what built its table')) }}
    {% endif %}

    {# A destination also changes when an old row changes sides, so the shortcut would often be tried in vain. #}
    {% set appended = plan.stamp and increments.appended_ids(plan.given, this, plan.compared) %}
    {% do winnow._list_as_stale(appended or increments.differing_ids(plan.given, this, plan.compared)) %}
    {% set gone = plan.stamp and run_query('select count(input_id) from winnow_stale where _is_gone')[0][0] %}
    {% if gone %}
        {% do log('winnow: ' ~ model.name ~ ' drops the inputs that its raw model no longer has: ' ~ gone ~ '.',
            info=true) %}
    {% endif %}
    {% for query in [plan.outdated, plan.rivals] if query %}
        {% do winnow._list_as_stale(query, '(input_id)') %}
    {% endfor %}

    {% if plan.rivals and winnow._has_repeated_stale_id() %}
        {{ return(winnow._starting_over(plan, 'an input_id is repeated')) }}
    {% endif %}
    {{ return('delete from ' ~ this ~ ' where input_id in (select input_id from winnow_stale);\ndelete from ' ~ this
        ~ ' where input_id is null') }}
{% endmacro %}

{# Rows that share an id may have different keys, so the rivals would have rivals. #}
{% macro _has_repeated_stale_id() %}
    {% set stale = winnow._dialect().increments().rows_with_ids(['input_id'], this, 'winnow_stale') %}
    {{ return(run_query(winnow._finished(winnow._query({'stale': stale},
        'select count(input_id) - count(distinct input_id) from stale')))[0][0] > 0) }}
{% endmacro %}

{% macro _starting_over(plan, cause) %}
    {% do log('winnow: ' ~ model.name ~ ' classifies every input again, since ' ~ cause ~ '.', info=true) %}
    {% do winnow._list_as_stale(winnow._query({'given': plan.given}, winnow._select(['input_id'], 'given')),
        '(input_id)') %}
    {{ return('delete from ' ~ this) }}
{% endmacro %}

{% macro _list_as_stale(query, columns='') %}
    {% do winnow._in_transaction('insert into winnow_stale ' ~ columns ~ '\n'
        ~ winnow._with_parents(query, winnow._ephemeral_parents())) %}
{% endmacro %}

{# run_query() would not begin it. #}
{% macro _in_transaction(sql) %}
    {% call statement('winnow_stale') %}{{ sql }}{% endcall %}
{% endmacro %}

{# dbt would leave a new column out, or cast values to the old type. #}
{% macro _verify_same_columns(where) %}
    {% set stored, wanted = [], [] %}
    {% for listed, source in [[stored, this], [wanted, '(' ~ compiled_code ~ '\n) as routed']] %}
        {% for column in winnow._dialect().columns(source) %}
            {% do listed.append(column.name ~ ' ' ~ column.type) %}
        {% endfor %}
    {% endfor %}
    {% set changes = [] %}
    {% for verb, columns in [['lacks ', wanted | reject('in', stored) | list],
        ['still has ', stored | reject('in', wanted) | list]] if columns %}
        {% do changes.append(verb ~ columns | join(', ')) %}
    {% endfor %}
    {% if changes %}
        {% do winnow._refuse(where, 'the columns have changed. Its table ' ~ changes | join(', and ')
            ~ '. Rebuild it: dbt build --full-refresh --select ' ~ model.name ~ '+') %}
    {% endif %}
{% endmacro %}
