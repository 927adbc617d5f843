{% test partitions_present(
    model, column_name=none, period='day', last=none, start=none, end=none, by=none, settle=none, as_of=none,
    timezone=none
) %}
    {{ return(winnow.run_check('partitions_present', model, dict(
        column_name=column_name, period=period, last=last, start=start, end=end, by=by, settle=settle, as_of=as_of,
        timezone=timezone
    ), kwargs)) }}
{% endtest %}

{% macro partitions_present_descriptor() %}
    {{ return({
        'family': 'completeness',
        'counts': 'periods',
        'query': winnow._check_partitions_present,
        'reads': ['column_name', 'by'],
        'subject': 'column_name',
        'grain': ['by', 'period'],
        'time': 'column_name',
        'periods': winnow._last_expected_period,
        'breakages': ['lost_period'],
    }) }}
{% endmacro %}

{% macro _check_partitions_present(check) %}
    {% set calendar, by = winnow._arg_calendar(check), winnow._arg_by(check) %}
    {% set names, period = winnow._by_names(by), calendar.period %}
    {% set first, last = winnow._expected_periods(check, calendar) %}
    {% set start = winnow._period_of(winnow._arg_calendar_time(check, 'column_name', calendar), calendar) %}
    {% set ctes = {
        'periods': winnow._periods_sql(first, last, calendar),
        'present': winnow._select(['distinct ' ~ start ~ ' as _period'] + winnow._by_selected(by), check.table.sql),
    } %}
    {% if by %}{% do ctes.update(known_groups=winnow._regroup(names, [], 'present')) %}{% endif %}
    {# A left join, so that a table with no groups at all still misses every period. #}
    {% do ctes.update(expected=winnow._select(['*'], 'periods', ['left join known_groups on true' if by else none])) %}
    {% do ctes.update(found=winnow._select(['expected.*', 'present._period is not null as _is_present'], 'expected',
        ['left join present ' ~ winnow._on_same(names + ['_period'], 'expected', 'present')])) %}

    {% set label = winnow._dialect().printed(*(['_period', 'timestamp'] if period == 'hour'
        else [winnow._dialect().cast('_period', 'date'), 'date'])) %}
    {% set clock = ', ' ~ winnow._literal(' UTC' if period == 'hour' else ' in ' ~ calendar.zone) if calendar.zone
        else '' %}
    {{ return(winnow._failing_groups(
        by, ctes,
        winnow._case([['not _is_present', "concat('no rows in the " ~ period ~ " of ', " ~ label ~ clock ~ ')']]),
        ['_period', '0 as _observed'],
    )) }}
{% endmacro %}

{# The numbers of the first and the last period that must have rows. #}
{% macro _expected_periods(check, calendar) %}
    {% set args = check.args %}
    {% if [args.last is none, args.start is none, args.end is none] not in [
        [false, true, true], [true, false, false],
    ] %}
        {% do winnow._refuse(check.where, 'give either `last`, or both `start` and `end`.') %}
    {% elif args.last is not none %}
        {% set last = winnow._last_closed(check, calendar) %}
        {{ return([last - winnow._arg_period_count(check, 'last') + 1, last]) }}
    {% endif %}
    {% set start, end = winnow._read_time(args.start, check.where, 'start'),
        winnow._read_time(args.end, check.where, 'end') %}
    {% set start = start if ':' in args.start | string else winnow._edge_of_day(start, calendar.zone, false) %}
    {% set end = end if ':' in args.end | string else winnow._edge_of_day(end, calendar.zone, true) %}
    {% do winnow._refuse_if_unfailing(end < start, check, '`end` is before `start`', 'Swap them.') %}
    {% set first, last = winnow._period_number(start, calendar), winnow._period_number(end, calendar) %}
    {% do winnow._limit_periods(last - first + 1, check.where, 'end') %}
    {{ return([first, last]) }}
{% endmacro %}

{% macro _last_expected_period(check) %}
    {{ return([winnow._expected_periods(check, winnow._arg_calendar(check))[1]] * 2) }}
{% endmacro %}
