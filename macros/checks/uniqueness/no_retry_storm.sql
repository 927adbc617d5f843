{% test no_retry_storm(model, columns=none, time=none, within=none, max_share=none) %}
    {{ return(winnow.run_check('no_retry_storm', model, dict(
        columns=columns, time=time, within=within, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro no_retry_storm_descriptor() %}
    {{ return({
        'family': 'uniqueness',
        'counts': 'rows',
        'query': winnow._check_no_retry_storm,
        'reads': ['columns', 'time'],
        'subject': 'columns',
        'grain': ['columns'],
        'time': 'time',
        'breakages': ['retry'],
    }) }}
{% endmacro %}

{% macro _check_no_retry_storm(check) %}
    {% set payload, time = winnow._arg_columns(check, 'columns'), winnow._arg_column(check, 'time') %}
    {% if winnow._is_among(time, payload) %}
        {% do winnow._refuse(check.where,
            'the `time` is part of the payload, so no later retry could be seen. Take it out of `columns`.') %}
    {% endif %}
    {% set window = winnow._window(payload, '_time nulls last') %}
    {% set gap = winnow._dialect().seconds_between('_previous_time', '_time') %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem('the same payload', [
            [
                '_arrival > 1 and ' ~ gap ~ ' is null',
                'came on another row, and ' ~ time.name ~ ' does not say when this one came',
            ],
            [gap ~ ' <= ' ~ winnow._arg_seconds(check, 'within'), 'came at most ' ~ check.args.within ~ ' before'],
        ]),
        gap,
        ctes={
            'timed_rows': winnow._select([winnow._as_time(time, check.where) ~ ' as _time', '*'], check.table.sql),
            'ordered_rows': winnow._select(['row_number() ' ~ window ~ ' as _arrival',
                'lag(_time) ' ~ window ~ ' as _previous_time', '*'], 'timed_rows'),
        },
    )) }}
{% endmacro %}
