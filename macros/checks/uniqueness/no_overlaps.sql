{% test no_overlaps(model, start=none, end=none, by=none, max_share=none) %}
    {{ return(winnow.run_check('no_overlaps', model, dict(start=start, end=end, by=by, max_share=max_share), kwargs)) }}
{% endtest %}

{% macro no_overlaps_descriptor() %}
    {{ return({
        'family': 'uniqueness',
        'counts': 'rows',
        'query': winnow._check_no_overlaps,
        'reads': ['start', 'end', 'by'],
        'grain': ['by'],
        'breakages': ['overlap'],
    }) }}
{% endmacro %}

{% macro _check_no_overlaps(check) %}
    {% set start, end = winnow._arg_column(check, 'start'), winnow._arg_column(check, 'end') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(start, [end]), check, '`start` and `end` are one column',
        'Name two.') %}
    {% set ends = [] %}
    {% for column in [start, end] %}
        {# As text, 10 would sort before 9 and 2026-1-10 before 2026-1-9. #}
        {% set is_time = column.kind in ['text', 'date', 'timestamp', 'instant'] %}
        {% do ends.append(winnow._typed(column.name, winnow._as_time(column, check.where), 'timestamp') if is_time
            else column) %}
    {% endfor %}
    {% set earlier = winnow._window(winnow._arg_by(check),
        '_start nulls last, _end nulls last rows between unbounded preceding and 1 preceding') %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem(start.name, [
            ['_start is null', 'is NULL or cannot be read'],
            ['_earlier_open > 0', 'comes while an earlier row has no ' ~ end.name],
            [
                winnow._is_below(dict(ends[0], sql='_start'), dict(ends[1], sql='_earlier_end')),
                'is before the ' ~ end.name ~ ' of an earlier row',
            ],
        ]),
        winnow._as_text(start),
        ctes={
            'spans_rows': winnow._select([ends[0].sql ~ ' as _start', ends[1].sql ~ ' as _end', '*'], check.table.sql),
            'ordered_rows': winnow._select(['max(_end) ' ~ earlier ~ ' as _earlier_end',
                'count(case when _end is null then 1 end) ' ~ earlier ~ ' as _earlier_open', '*'], 'spans_rows'),
        },
    )) }}
{% endmacro %}
