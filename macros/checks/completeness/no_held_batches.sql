{% test no_held_batches(model) %}
    {{ return(winnow.run_check('no_held_batches', model, {}, kwargs)) }}
{% endtest %}

{% macro no_held_batches_descriptor() %}
    {{ return({
        'family': 'completeness',
        'counts': 'batches',
        'query': winnow._check_no_held_batches,
        'grain': ['batch'],
        'breakages': ['held_batch'],
    }) }}
{% endmacro %}

{% macro _check_no_held_batches(check) %}
    {% set table = check.table %}
    {% if winnow._is_routed(table.node) or not winnow._may_have(table, ['batch_id', 'status', 'problem']) %}
        {% do winnow._refuse(check.where, 'it belongs on the model that calls winnow.batches(). Nothing depends on '
            ~ 'that model, so a held batch fails the build there without skipping the good batches.') %}
    {% endif %}
    {% set column = {} %}
    {% for name in ['batch_id', 'status', 'problem'] %}
        {% do column.update({name: winnow._as_text(winnow._column(table, name, check.where))}) %}
    {% endfor %}
    {% set words = winnow._joined(["concat('batch ', coalesce(" ~ column.batch_id ~ ", 'null'), ' is held')",
        column.problem], ': ') %}
    {{ return(winnow._problems({'judged': winnow._select(
        [winnow._case([[column.status ~ " = 'held'", words]]) ~ ' as _problem', '*'], table.sql)})) }}
{% endmacro %}
