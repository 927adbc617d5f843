{% test null_rate_drift(
    model, column_name=none, max_increase=0.1, k=3, time=none, period='day', baseline=28, min_baseline=7,
    seasonality=none, settle=none, by=none, as_of=none, timezone=none
) %}
    {{ return(winnow.run_check('null_rate_drift', model, dict(
        column_name=column_name, max_increase=max_increase, k=k, time=time, period=period, baseline=baseline,
        min_baseline=min_baseline, seasonality=seasonality, settle=settle, by=by, as_of=as_of, timezone=timezone
    ), kwargs)) }}
{% endtest %}

{% macro null_rate_drift_descriptor() %}
    {{ return({
        'family': 'drift',
        'counts': 'groups',
        'query': winnow._check_null_rate_drift,
        'reads': ['column_name', 'time', 'by'],
        'subject': 'column_name',
        'grain': ['by', 'period'],
        'time': 'time',
        'breakages': ['more_nulls'],
        'chart': 'band',
    }) }}
{% endmacro %}

{% macro _check_null_rate_drift(check) %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% set k, increase = winnow._read_size(check.args.k, check.where, 'k'),
        winnow._read_size(check.args.max_increase, check.where, 'max_increase') %}
    {% set counts = [] %}
    {% for name, condition in [['', drift.is_judged], ['_baseline', drift.is_baseline]] %}
        {% do counts.append('count(case when ' ~ condition ~ ' and _is_null then 1 end) as ' ~ name ~ '_nulls') %}
        {% do counts.append('count(case when ' ~ condition ~ ' then 1 end) as ' ~ name ~ '_rows') %}
    {% endfor %}
    {% set ctes = dict(
        winnow._drift_rows(check, drift, [column.sql ~ ' is null as _is_null']),
        counted=winnow._regroup(drift.names, counts + [winnow._baseline_periods(drift)], 'in_window'),
        rates=winnow._select(['*', winnow._ratio('_nulls', '_rows') ~ ' as _observed',
            winnow._ratio('_baseline_nulls', '_baseline_rows') ~ ' as _baseline_rate'], 'counted'),
        bounded=winnow._select(['*', '_baseline_rate * (1 + ' ~ increase ~ ') as _increase_bound',
            '_baseline_rate + ' ~ k ~ ' * sqrt(_baseline_rate * (1 - _baseline_rate) / nullif(_rows, 0)) as '
                ~ '_chance_bound'], 'rates'),
    ) %}
    {# A rate exactly on its bound must not fail by a rounding error. #}
    {{ return(winnow._failing_drift(drift, ctes, 'the NULL rate of ' ~ column.name,
        [['_observed > greatest(_increase_bound, _chance_bound) * (1 + 1e-14)', 'rose past both its bounds']],
        ['_nulls', '_rows', '_baseline_rate', '_baseline_nulls', '_baseline_rows',
            increase ~ ' as _max_increase', '_increase_bound', k ~ ' as _k', '_chance_bound'],
        winnow._period_means(drift, winnow._cast_number('_is_null', 'boolean', 'double'), 'in_window'))) }}
{% endmacro %}
