{% macro _check_fresh(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, by = winnow._arg_column(check, 'column_name'), winnow._arg_by(check) %}
    {% set as_of = winnow._as_of(check) %}
    {% set now, oldest = winnow._time_literal(as_of), winnow._time_literal(as_of - winnow._arg_duration(check, 'within')) %}

    {# A date says only that something happened by the end of that day. #}
    {% set day_end = sql.add_time('_time', 1, 'day') %}
    {% set until = day_end if column.kind == 'date' else '_time' if column.kind in ['timestamp', 'instant']
        else winnow._case([[sql.matches('_text', '[^:]*'), day_end]], '_time') %}
    {% set timed = [winnow._as_time(column, check.where) ~ ' as _time'] + ([winnow._as_text(column) ~ ' as _text'] if '_text' in until else []) %}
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

{% macro _check_before_cutoff(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {% set time = winnow._as_time(column, check.where) %}
    {% set cutoff = winnow._as_of(check) if check.args.cutoff is none else winnow._read_time(check.args.cutoff, check.where, 'cutoff') %}
    {% set breaches = winnow._bound_breaches(time, winnow._read_bounds({'below': cutoff}, 'timestamp', check.where)) %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem(column.name, [[time ~ ' is null', 'is NULL or cannot be read'], [breaches[0][0], 'is not before ' ~ cutoff]]),
        winnow._as_text(column),
    )) }}
{% endmacro %}

{% macro _check_arrives_within(check) %}
    {% set event, load = winnow._arg_column(check, 'event_time'), winnow._arg_column(check, 'load_time') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(event, [load]), check, '`event_time` and `load_time` are one column', 'Name two.') %}
    {% set delay = winnow._dialect().seconds_between(winnow._as_time(event, check.where), winnow._as_time(load, check.where)) %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem(load.name, [
            ['_delay_seconds is null', 'or ' ~ event.name ~ ' is NULL or cannot be read'],
            ['_delay_seconds < 0', 'is before ' ~ event.name],
            ['_delay_seconds > ' ~ winnow._arg_seconds(check, 'within'), 'is more than ' ~ check.args.within ~ ' after ' ~ event.name],
        ]),
        winnow._named_values([event, load]),
        ctes={'delayed': winnow._select([delay ~ ' as _delay_seconds', '*'], check.table.sql)},
    )) }}
{% endmacro %}
