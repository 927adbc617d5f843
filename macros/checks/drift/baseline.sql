{# What the drift checks share: the judged period, its baseline, and the failures for lack of evidence. #}

{% macro _drift(check) %}
    {% set calendar, by = winnow._arg_calendar(check), winnow._arg_by(check) %}
    {% set is_seasonal = check.args.seasonality is not none
        and winnow._read_choice(check.args.seasonality, check.where, 'seasonality', ['week']) %}
    {% if is_seasonal and calendar.period == 'month' %}
        {% do winnow._refuse(check.where,
            'a month has no point in the week. Remove `seasonality`, or use a shorter `period`.') %}
    {% endif %}
    {% set number, count = winnow._last_closed(check, calendar), winnow._arg_period_count(check, 'baseline') %}
    {% set first = winnow._weeks_before(number, count, calendar) if is_seasonal else number - count %}
    {% set judged = winnow._period_start(number, calendar) %}
    {{ return({
        'by': by,
        'names': winnow._by_names(by),
        'calendar': calendar,
        'time': winnow._arg_calendar_time(check, 'time', calendar),
        'number': number,
        'judged': judged,
        'is_judged': '_period = ' ~ judged,
        'is_baseline': '_period < ' ~ judged,
        'periods': winnow._weekly_periods_sql(number, count, calendar) if is_seasonal
            else winnow._periods_sql(first, number, calendar),
        'span': '_time >= ' ~ winnow._period_start(first, calendar) ~ ' and _time < '
            ~ winnow._period_start(number + 1, calendar),
        'is_seasonal': is_seasonal,
        'min_baseline': winnow._arg_period_count(check, 'min_baseline'),
    }) }}
{% endmacro %}

{% macro _drifting_column(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(column, winnow._arg_by(check)), check,
        column.name ~ ' is the same throughout each group', 'Take it out of `by`.') %}
    {{ return(column) }}
{% endmacro %}

{# CTEs that end in `in_window`: the rows of the baseline and the judged period, with `_period`. #}
{% macro _drift_rows(check, drift, selected) %}
    {% set start = winnow._period_of('_time', drift.calendar) %}
    {{ return(dict(
        {'periods': drift.periods} if drift.is_seasonal else {},
        timed=winnow._select(winnow._by_selected(drift.by) + [drift.time ~ ' as _time'] + selected, check.table.sql),
        in_window=winnow._select(['*', start ~ ' as _period'], 'timed',
            ['where ' ~ drift.span, drift.is_seasonal and '    and ' ~ start ~ ' in (select _period from periods)']),
    )) }}
{% endmacro %}

{% macro _baseline_periods(drift, has_rows=none) %}
    {{ return('count(distinct case when ' ~ [drift.is_baseline, has_rows] | select | join(' and ')
        ~ ' then _period end) as _baseline_periods') }}
{% endmacro %}

{# The last of `ctes` has `_observed` and `_baseline_periods` for each group.
   `series` is a query for the report's chart: the group, `_at` and `_value`. #}
{% macro _failing_drift(drift, ctes, name, breaches, terms, series) %}
    {% set no_evidence = [
        [
            'coalesce(_baseline_periods, 0) < ' ~ drift.min_baseline,
            'has too short a baseline: fewer periods with rows than the min_baseline of ' ~ drift.min_baseline,
        ],
        ['_observed is null', 'has nothing to measure in this ' ~ drift.calendar.period],
    ] %}
    {{ return(dict(winnow._failing_groups(
        drift.by, ctes, winnow._problem(name, no_evidence + breaches),
        [drift.judged ~ ' as _period', '_observed'] + terms + ['coalesce(_baseline_periods, 0) as _baseline_periods'],
        when_empty=true,
    ), by=drift.by, series=series)) }}
{% endmacro %}

{% macro _period_means(drift, value, cte) %}
    {{ return(winnow._select(drift.names + ['_period as _at', 'avg(' ~ value ~ ') as _value'], cte,
        [winnow._group_by(drift.names + ['_period'])])) }}
{% endmacro %}

{# Judges `samples` (the group, `_period`, `_value`) against k deviations around the baseline's mean.
   `measures` must give `_size`, the magnitude that floating-point noise is measured against. #}
{% macro _outside_band(check, drift, ctes, name, has_rows, measures, breaches) %}
    {% set sql = winnow._dialect() %}
    {% set k = winnow._read_size(check.args.k, check.where, 'k') %}
    {% set in_baseline = 'case when ' ~ drift.is_baseline ~ ' then _value end' %}
    {% set width = k ~ ' * _baseline_deviation' %}
    {% do ctes.update(measured=winnow._regroup(drift.names, [
        sql.mean('case when ' ~ drift.is_judged ~ ' then _value end') ~ ' as _observed',
        sql.mean(in_baseline) ~ ' as _baseline_mean',
        sql.sample_deviation(in_baseline) ~ ' as _baseline_deviation',
        winnow._baseline_periods(drift, has_rows),
    ] + measures, 'samples')) %}
    {{ return(winnow._failing_drift(drift, ctes, name, breaches + [
        ['_baseline_deviation is null', 'has a baseline of one value, which has no deviation'],
        [
            'abs(_observed - _baseline_mean) > ' ~ width ~ ' + 1e-14 * _size',
            'is more than ' ~ k ~ ' deviations from the baseline mean',
        ],
    ], [
        '_baseline_mean', '_baseline_deviation', k ~ ' as _k',
        '_baseline_mean - ' ~ width ~ ' as _low', '_baseline_mean + ' ~ width ~ ' as _high',
    ], winnow._period_means(drift, '_value', 'samples'))) }}
{% endmacro %}
