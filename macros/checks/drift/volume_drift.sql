{% test volume_drift(
    model, k=3, time=none, period='day', baseline=28, min_baseline=7, seasonality=none, settle=none, by=none,
    as_of=none, timezone=none
) %}
    {{ return(winnow.run_check('volume_drift', model, dict(
        k=k, time=time, period=period, baseline=baseline, min_baseline=min_baseline, seasonality=seasonality,
        settle=settle, by=by, as_of=as_of, timezone=timezone
    ), kwargs)) }}
{% endtest %}

{% macro volume_drift_descriptor() %}
    {{ return({
        'family': 'drift',
        'counts': 'groups',
        'query': winnow._check_volume_drift,
        'reads': ['time', 'by'],
        'grain': ['by', 'period'],
        'time': 'time',
        'breakages': ['changed_volume'],
        'chart': 'band',
    }) }}
{% endmacro %}

{% macro _check_volume_drift(check) %}
    {% set drift = winnow._drift(check) %}
    {% set names, calendar = drift.names, drift.calendar %}
    {% set start = winnow._period_of(drift.time, calendar) %}
    {% set ctes = {
        'periods': drift.periods,
        'dated': winnow._select(winnow._by_selected(drift.by) + [start ~ ' as _period'], check.table.sql),
        'counted': winnow._regroup(names + ['_period'], ['count(*) as _rows'], 'dated'),
        'begun': winnow._regroup(names, ['min(counted._period) as _first', 'count(periods._period) as _periods_seen'],
            'counted',
            ['left join periods on counted._period = periods._period']),
        'expected': winnow._select(names + ['_period'], 'begun',
            ['inner join periods on _period >= _first', 'where _periods_seen > 0']),
        'samples': winnow._select(['expected.*', 'coalesce(_rows, 0) as _value'], 'expected',
            ['left join counted ' ~ winnow._on_same(names + ['_period'], 'expected', 'counted')]),
    } %}
    {% set closed_then = 'false' if calendar.period == 'month' else '_value = 0 and _period = '
        ~ winnow._period_start(winnow._weeks_before(drift.number, 1, calendar), calendar) %}
    {{ return(winnow._outside_band(check, drift, ctes, 'the row count', '_value > 0',
        ['count(case when ' ~ closed_then ~ ' then 1 end) as _empty_a_week_before', 'avg(_value) as _size'],
        [['_observed = 0 and _empty_a_week_before = 0', 'is 0']])) }}
{% endmacro %}
