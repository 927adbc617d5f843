{% test aggregates_agree(
    model, expression=none, to=none, to_expression=none, to_where=none, by=none, tolerance=none
) %}
    {{ return(winnow.run_check('aggregates_agree', model, dict(
        expression=expression, to=to, to_expression=to_expression, to_where=to_where, by=by, tolerance=tolerance
    ), kwargs)) }}
{% endtest %}

{% macro aggregates_agree_descriptor() %}
    {{ return({
        'family': 'consistency',
        'counts': 'groups',
        'query': winnow._check_aggregates_agree,
        'reads': ['expression', 'by'],
        'subject': 'expression',
        'grain': ['by'],
        'breakages': ['moved_aggregate'],
        'chart': 'groups',
    }) }}
{% endmacro %}

{% macro _check_aggregates_agree(check) %}
    {% set other, to_where, tolerance = winnow._arg_table(check, 'to'), winnow._arg_to_where(check),
        winnow._arg_tolerance(check) %}
    {% set expression = winnow._arg_sql(check, 'expression') %}
    {% set to_expression = expression if check.args.to_expression is none
        else winnow._arg_sql(check, 'to_expression') %}
    {% do winnow._refuse_if_unfailing(other.sql == check.table.sql and expression == to_expression and not to_where,
        check,
        'both sides are the same', 'Name another table in `to`, or give a `to_expression`.') %}
    {% if winnow._matched('(?i:(count\\((\\*|1)\\)){2})', (expression ~ to_expression).split() | join) %}
        {# A row is there or it is not: no rounding explains a different count. #}
        {% set tolerance = none %}
    {% endif %}
    {% set by, to_by = winnow._shared_columns(winnow._arg_by(check), other, check.where, 'by') %}
    {% set names = winnow._by_names(by) %}
    {% set measures = [winnow._aggregate(expression, check.table), winnow._aggregate(to_expression, other)] %}
    {% set aligned = winnow._aligned(measures[0], measures[1], check.where) %}
    {# Numbers are shown as numbers, so their text is made only where they are compared. #}
    {% set value, reference = measures if aligned[0].get('is_spelled') else aligned %}
    {% set observed, expected = dict(value, sql='_observed'), dict(reference, sql='_expected') %}

    {% set ctes = {
        'measured_here': winnow._measure(by, [value.sql ~ ' as _value', 'count(*) as _rows'], check.table),
        'measured_there': winnow._measure(to_by, [reference.sql ~ ' as _value', 'count(*) as _rows'], other, to_where),
        'both_sides': winnow._union([
            winnow._select(names + ['_value as _here', 'null as _there', '_rows as _rows_here', '0 as _rows_there'],
                'measured_here'),
            winnow._select(names + ['null as _here', '_value as _there', '0 as _rows_here', '_rows as _rows_there'],
                'measured_there'),
        ]),
        'paired': winnow._regroup(names, [
            winnow._extreme('max', dict(value, sql='_here'), '_observed'),
            winnow._extreme('max', dict(reference, sql='_there'), '_expected'),
            'max(_rows_here) as _rows', 'max(_rows_there) as _to_rows',
        ], 'both_sides'),
        'compared': winnow._select(['*', winnow._are_same(observed, expected, check.where)
            ~ '\nand not ' ~ winnow._dialect().is_nan('_observed') ~ ' as _is_equal'], 'paired'),
    } %}
    {% if tolerance %}
        {% do ctes.update(winnow._tolerance_ctes({
            '_observed': {'column': observed, 'is_needed': 'not _is_equal'},
            '_expected': {'column': expected, 'is_needed': 'not _is_equal'},
        }, tolerance, 'compared')) %}
    {% endif %}
    {% set differs = 'not _is_equal'
        ~ (' and not ' ~ winnow._within_tolerance('_observed', '_expected', tolerance) if tolerance else '') %}
    {{ return(dict(winnow._failing_groups(
        by, ctes,
        winnow._case([['_rows = 0 and _to_rows = 0', 'null']] + winnow._breach_branches('', [
            ['_rows = 0', 'has rows only in ' ~ other.label],
            ['_to_rows = 0', 'has no rows in ' ~ other.label],
            ['_observed is null or _expected is null', 'a side is NULL'],
            [differs, expression.split() | join(' ') ~ ' differs from ' ~ other.label],
        ])),
        ['_observed', '_expected', '_rows', '_to_rows', winnow._tolerance_term(tolerance)],
    ), sides_differ='_rows <> _to_rows or _observed is not null or _expected is not null')) }}
{% endmacro %}
