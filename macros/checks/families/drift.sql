{% macro _check_mean_drift(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% do winnow._require_numbers(column, check.where) %}
    {% set number = winnow._as_type(column, 'double') if column.kind == 'text' else sql.cast(column.sql, 'double') %}
    {% set usable = 'case when ' ~ sql.is_finite('_number') ~ ' then _number end' %}
    {% set unusable = 'case when not ' ~ sql.is_finite('_number') ~ ' then 1 else 0 end' %}
    {% set ctes = winnow._drift_rows(check, drift, [number ~ ' as _number']) %}
    {% if winnow._read_choice(check.args.spread, check.where, 'spread', ['periods', 'rows']) == 'rows' %}
        {% do ctes.update(samples=winnow._select(
            drift.names + ['_period', usable ~ ' as _value', 'abs(' ~ usable ~ ') as _size', unusable ~ ' as _unusable'], 'in_window')) %}
    {% else %}
        {% do ctes.update(samples=winnow._regroup(drift.names + ['_period'],
            [sql.mean(usable) ~ ' as _value', 'avg(abs(' ~ usable ~ ')) as _size', 'sum(' ~ unusable ~ ') as _unusable'], 'in_window')) %}
    {% endif %}
    {{ return(winnow._outside_band(check, drift, ctes, 'the mean of ' ~ column.name, '_value is not null',
        ['sum(_unusable) as _unusable', 'avg(_size) as _size'],
        [['_unusable > 0', 'takes in NaN or infinity']])) }}
{% endmacro %}

{% macro _check_volume_drift(check) %}
    {% set drift = winnow._drift(check) %}
    {% set names = drift.names %}
    {% set start = winnow._dialect().truncate(winnow._arg_time(check, 'time'), drift.period) %}
    {% set ctes = {
        'periods': drift.periods,
        'dated': winnow._select(winnow._by_selected(drift.by) + [start ~ ' as _period'], check.table.sql),
        'counted': winnow._regroup(names + ['_period'], ['count(*) as _rows'], 'dated'),
        'begun': winnow._regroup(names, ['min(counted._period) as _first', 'count(periods._period) as _periods_seen'], 'counted',
            ['left join periods on counted._period = periods._period']),
        'expected': winnow._select(names + ['_period'], 'begun', ['inner join periods on _period >= _first', 'where _periods_seen > 0']),
        'samples': winnow._select(['expected.*', 'coalesce(_rows, 0) as _value'], 'expected',
            ['left join counted ' ~ winnow._on_same(names + ['_period'], 'expected', 'counted')]),
    } %}
    {% set closed_then = '_value = 0 and _period = ' ~ winnow._period_start(drift.number - drift.per_week, drift.period) if drift.per_week else 'false' %}
    {{ return(winnow._outside_band(check, drift, ctes, 'the row count', '_value > 0',
        ['count(case when ' ~ closed_then ~ ' then 1 end) as _empty_a_week_before', 'avg(_value) as _size'],
        [['_observed = 0 and _empty_a_week_before = 0', 'is 0']])) }}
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
        ['abs(_observed - _baseline_mean) > ' ~ width ~ ' + 1e-14 * _size', 'is more than ' ~ k ~ ' deviations from the baseline mean'],
    ], [
        '_baseline_mean', '_baseline_deviation', k ~ ' as _k',
        '_baseline_mean - ' ~ width ~ ' as _low', '_baseline_mean + ' ~ width ~ ' as _high',
    ], winnow._period_means(drift, '_value', 'samples'))) }}
{% endmacro %}

{% macro _check_null_rate_drift(check) %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% set k, increase = winnow._read_size(check.args.k, check.where, 'k'), winnow._read_size(check.args.max_increase, check.where, 'max_increase') %}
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
            '_baseline_rate + ' ~ k ~ ' * sqrt(_baseline_rate * (1 - _baseline_rate) / nullif(_rows, 0)) as _chance_bound'], 'rates'),
    ) %}
    {# A rate exactly on its bound must not fail by a rounding error. #}
    {{ return(winnow._failing_drift(drift, ctes, 'the NULL rate of ' ~ column.name,
        [['_observed > greatest(_increase_bound, _chance_bound) * (1 + 1e-14)', 'rose past both its bounds']],
        ['_nulls', '_rows', '_baseline_rate', '_baseline_nulls', '_baseline_rows',
            increase ~ ' as _max_increase', '_increase_bound', k ~ ' as _k', '_chance_bound'],
        winnow._period_means(drift, 'case when _is_null then 1e0 else 0e0 end', 'in_window'))) }}
{% endmacro %}

{% macro _check_distribution_drift(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% set max_psi = winnow._read_size(check.args.max_psi, check.where, 'max_psi') %}
    {% set names = drift.names %}
    {% set in_group = 'partition by ' ~ names | join(', ') if names else '' %}
    {# A share of 0 has no logarithm. A fixed floor alone would hide a change among very many rare categories. #}
    {% set now = 'coalesce(nullif(_share, 0), least(1e-4, _baseline_share / 100))' %}
    {% set before = 'coalesce(nullif(_baseline_share, 0), least(1e-4, _share / 100))' %}
    {% set category = 'coalesce(' ~ winnow._as_text(dict(column, sql='_category')) ~ ", 'NULL')" %}
    {% set term = 'concat(' ~ category ~ ", ': ', " ~ sql.rounded('_baseline_share', 6) ~ ", ' to ', " ~ sql.rounded('_share', 6)
        ~ ", ' adds ', " ~ sql.rounded('_psi', 6) ~ ')' %}
    {% set ctes = dict(
        winnow._drift_rows(check, drift, [column.sql ~ ' as _category']),
        counted=winnow._regroup(names + ['_period', '_category'], ['count(*) as _rows'], 'in_window'),
        history=winnow._regroup(names, [winnow._baseline_periods(drift)], 'counted'),
        categories=winnow._regroup(names + ['_category'], [
            'sum(case when ' ~ drift.is_judged ~ ' then _rows else 0 end) as _now',
            'sum(case when ' ~ drift.is_baseline ~ ' then _rows else 0 end) as _before',
        ], 'counted'),
        shares=winnow._select(['*', winnow._ratio('_now', 'sum(_now) over (' ~ in_group ~ ')') ~ ' as _share',
            winnow._ratio('_before', 'sum(_before) over (' ~ in_group ~ ')') ~ ' as _baseline_share'], 'categories'),
        terms=winnow._select(['*', winnow._case([['_share is not null and _baseline_share is not null',
            '(' ~ now ~ ' - ' ~ before ~ ')\n    * ln(' ~ now ~ ' / ' ~ before ~ ')']]) ~ ' as _psi'], 'shares'),
        ranked=winnow._select(['*', 'row_number() over (' ~ (in_group ~ ' order by _psi desc, _category') | trim ~ ') as _place'], 'terms'),
        summed=winnow._regroup(names, ['sum(_psi) as _observed', 'count(*) as _categories',
            sql.listed('case when _place <= 100 and _psi is not null then ' ~ term ~ ' end', '; ', '_place') ~ ' as _terms'], 'ranked'),
        measured=winnow._select(['summed.*', '_baseline_periods'], 'summed', ['inner join history ' ~ winnow._on_same(names, 'summed', 'history')]),
    ) %}
    {{ return(winnow._failing_drift(drift, ctes, 'the mix of ' ~ column.name,
        [['_observed > ' ~ max_psi, 'has a population stability index above ' ~ max_psi]],
        [max_psi ~ ' as _max_psi', '_categories', '_terms'],
        winnow._select(names + [category ~ ' as _at', '_share as _value', '_baseline_share'], 'ranked', ['where _place <= 12']))) }}
{% endmacro %}
