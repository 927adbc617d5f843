{% test aggregate_in_range(model, expression=none, min=none, max=none, above=none, below=none, by=none) %}
    {{ return(winnow.run_check('aggregate_in_range', model, dict(
        expression=expression, min=min, max=max, above=above, below=below, by=by
    ), kwargs)) }}
{% endtest %}

{% macro aggregate_in_range_descriptor() %}
    {{ return({
        'family': 'validity',
        'counts': 'groups',
        'query': winnow._check_aggregate_in_range,
        'reads': ['expression', 'by'],
        'subject': 'expression',
        'grain': ['by'],
        'breakages': ['moved_aggregate'],
    }) }}
{% endmacro %}

{% macro _check_aggregate_in_range(check) %}
    {% set expression, by = winnow._arg_sql(check, 'expression'), winnow._arg_by(check) %}
    {% set breaches = [['coalesce(_rows, 0) = 0', 'has no rows to measure'], ['_observed is null', 'is NULL']] %}
    {% set measure = winnow._aggregate(expression, check.table, by) %}
    {% set observed = dict(measure, sql='_observed') if winnow._is_numeric(measure)
        else winnow._typed(expression, '_observed', none) %}
    {{ return(winnow._failing_groups(
        by,
        {'measured': winnow._measure(by, [winnow._user_sql(expression) ~ ' as _observed', 'count(*) as _rows'],
            check.table)},
        winnow._problem(expression.split() | join(' '), breaches + winnow._range_breaches(check, observed)),
        ['_observed'],
        when_empty=true,
    )) }}
{% endmacro %}
