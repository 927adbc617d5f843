{% test row_count(model, min=none, max=none, by=none) %}
    {{ return(winnow.run_check('row_count', model, dict(min=min, max=max, by=by), kwargs)) }}
{% endtest %}

{% macro row_count_descriptor() %}
    {{ return({
        'family': 'completeness',
        'counts': 'groups',
        'query': winnow._check_row_count,
        'reads': ['by'],
        'grain': ['by'],
        'breakages': ['wrong_count'],
    }) }}
{% endmacro %}

{% macro _check_row_count(check) %}
    {% for key in ['min', 'max'] if check.args[key] is not none %}
        {% do winnow._read_count(check.args[key], check.where, key) %}
    {% endfor %}
    {% do winnow._refuse_if_unfailing(check.args.max is none and not (check.args.min or 0) | int, check,
        'any count fits', 'Give a `min` above 0, or a `max`.') %}
    {% set by = winnow._arg_by(check) %}
    {% set bounds = winnow._read_bounds(check.args, 'bigint', check.where) %}
    {{ return(winnow._failing_groups(
        by,
        {'counted': winnow._measure(by, ['count(*) as _rows'], check.table)},
        winnow._problem('the row count', winnow._bound_breaches('coalesce(_rows, 0)', bounds)),
        ['coalesce(_rows, 0) as _observed'],
        when_empty=true,
    )) }}
{% endmacro %}
