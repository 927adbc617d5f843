{% test distribution_drift(
    model, column_name=none, max_psi=0.25, time=none, period='day', baseline=28, min_baseline=7, seasonality=none,
    settle=none, by=none, as_of=none, timezone=none
) %}
    {{ return(winnow.run_check('distribution_drift', model, dict(
        column_name=column_name, max_psi=max_psi, time=time, period=period, baseline=baseline,
        min_baseline=min_baseline, seasonality=seasonality, settle=settle, by=by, as_of=as_of, timezone=timezone
    ), kwargs)) }}
{% endtest %}

{% macro distribution_drift_descriptor() %}
    {{ return({
        'family': 'drift',
        'counts': 'groups',
        'query': winnow._check_distribution_drift,
        'reads': ['column_name', 'time', 'by'],
        'subject': 'column_name',
        'grain': ['by', 'period'],
        'time': 'time',
        'breakages': ['changed_mix'],
        'chart': 'shares',
    }) }}
{% endmacro %}

{% macro _check_distribution_drift(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% set max_psi = winnow._read_size(check.args.max_psi, check.where, 'max_psi') %}
    {% set names = drift.names %}
    {% set in_group = winnow._partition_by(names) %}
    {# A share of 0 has no logarithm. A fixed floor alone would hide a change among very many rare categories. #}
    {% set now = 'coalesce(nullif(_share, 0), least(1e-4, _baseline_share / 100))' %}
    {% set before = 'coalesce(nullif(_baseline_share, 0), least(1e-4, _share / 100))' %}
    {% set category = 'coalesce(' ~ winnow._as_text(dict(column, sql='_category')) ~ ", 'NULL')" %}
    {% set term = winnow._call('concat', [category, "': '", winnow._figure('_baseline_share', 6), "' to '",
        winnow._figure('_share', 6), "' adds '", winnow._figure('_psi', 6)]) %}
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
        ranked=winnow._select(['*',
            'row_number() over (' ~ (in_group ~ ' order by _psi desc, _category nulls last') | trim ~ ') as _place'],
            'terms'),
        summed=winnow._regroup(names, ['sum(_psi) as _observed', 'count(*) as _categories',
            sql.listed('case when _place <= 100 and _psi is not null then ' ~ term ~ ' end', '; ', '_place')
                ~ ' as _terms'], 'ranked'),
        measured=winnow._select(['summed.*', '_baseline_periods'], 'summed',
            ['inner join history ' ~ winnow._on_same(names, 'summed', 'history')]),
    ) %}
    {{ return(winnow._failing_drift(drift, ctes, 'the mix of ' ~ column.name,
        [['_observed > ' ~ max_psi, 'has a population stability index above ' ~ max_psi]],
        [max_psi ~ ' as _max_psi', '_categories', '_terms'],
        winnow._select(names + [category ~ ' as _at', '_share as _value', '_baseline_share'], 'ranked',
            ['where _place <= 12']))) }}
{% endmacro %}
