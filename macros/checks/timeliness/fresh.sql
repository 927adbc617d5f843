{% test fresh(model, column_name=none, within=none, by=none, as_of=none) %}
    {{ return(winnow.run_check('fresh', model, dict(
        column_name=column_name, within=within, by=by, as_of=as_of
    ), kwargs)) }}
{% endtest %}

{% macro fresh_descriptor() %}
    {{ return({
        'family': 'timeliness',
        'counts': 'groups',
        'query': winnow._check_fresh,
        'reads': ['column_name', 'by'],
        'subject': 'column_name',
        'grain': ['by'],
        'time': 'column_name',
        'breakages': ['stale'],
    }) }}
{% endmacro %}

{% macro _check_fresh(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, by = winnow._arg_column(check, 'column_name'), winnow._arg_by(check) %}
    {% set as_of = winnow._as_of(check) %}
    {% set now, oldest = winnow._time_literal(as_of),
        winnow._time_literal(as_of - winnow._arg_duration(check, 'within')) %}

    {# A date says only that something happened by the end of that day. #}
    {% set day_end = sql.add_time('_time', 1, 'day') %}
    {% set until = day_end if column.kind == 'date' else '_time' if column.kind in ['timestamp', 'instant']
        else winnow._case([[winnow._spells_no_hour('_text'), day_end]], '_time') %}
    {% set timed = [winnow._as_time(column, check.where) ~ ' as _time']
        + ([winnow._as_text(column) ~ ' as _text'] if '_text' in until else []) %}
    {{ return(winnow._failing_groups(
        by,
        {
            'timed': winnow._select(winnow._by_selected(by) + timed, check.table.sql),
            'newest': winnow._regroup(winnow._by_names(by), [
                'max(case when _time <= ' ~ now ~ ' then _time end) as _observed',
                'max(case when _time <= ' ~ now ~ ' then ' ~ until ~ ' end) as _until',
            ], 'timed'),
        },
        winnow._problem(column.name, [
            ['_until is null', 'has no value up to ' ~ as_of],
            ['_until < ' ~ oldest, 'has no value in the ' ~ check.args.within ~ ' up to ' ~ as_of],
        ]),
        ['_observed', oldest ~ ' as _oldest_allowed'],
        when_empty=true,
    )) }}
{% endmacro %}
