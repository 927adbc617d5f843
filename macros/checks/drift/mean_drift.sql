{% test mean_drift(
    model, column_name=none, k=3, spread='periods', time=none, period='day', baseline=28, min_baseline=7,
    seasonality=none, settle=none, by=none, as_of=none, timezone=none
) %}
    {{ return(winnow.run_check('mean_drift', model, dict(
        column_name=column_name, k=k, spread=spread, time=time, period=period, baseline=baseline,
        min_baseline=min_baseline, seasonality=seasonality, settle=settle, by=by, as_of=as_of, timezone=timezone
    ), kwargs)) }}
{% endtest %}

{% macro mean_drift_descriptor() %}
    {{ return({
        'family': 'drift',
        'counts': 'groups',
        'query': winnow._check_mean_drift,
        'reads': ['column_name', 'time', 'by'],
        'subject': 'column_name',
        'grain': ['by', 'period'],
        'time': 'time',
        'breakages': ['shifted_mean'],
        'chart': 'band',
    }) }}
{% endmacro %}

{% macro _check_mean_drift(check) %}
    {% set sql = winnow._dialect() %}
    {% set column, drift = winnow._drifting_column(check), winnow._drift(check) %}
    {% do winnow._require_numbers(column, check.where) %}
    {% set number = winnow._as_type(column, 'double') if column.kind == 'text'
        else winnow._cast_number(column.sql, column.kind, 'double') %}
    {% set usable = 'case when ' ~ sql.is_finite('_number') ~ ' then _number end' %}
    {% set unusable = 'case when not ' ~ sql.is_finite('_number') ~ ' then 1 else 0 end' %}
    {% set ctes = winnow._drift_rows(check, drift, [number ~ ' as _number']) %}
    {% if winnow._read_choice(check.args.spread, check.where, 'spread', ['periods', 'rows']) == 'rows' %}
        {% do ctes.update(samples=winnow._select(
            drift.names + ['_period', usable ~ ' as _value', 'abs(' ~ usable ~ ') as _size',
                unusable ~ ' as _unusable'], 'in_window')) %}
    {% else %}
        {% do ctes.update(samples=winnow._regroup(drift.names + ['_period'],
            [sql.mean(usable) ~ ' as _value', 'avg(abs(' ~ usable ~ ')) as _size',
                'sum(' ~ unusable ~ ') as _unusable'], 'in_window')) %}
    {% endif %}
    {{ return(winnow._outside_band(check, drift, ctes, 'the mean of ' ~ column.name, '_value is not null',
        ['sum(_unusable) as _unusable', 'avg(_size) as _size'],
        [['_unusable > 0', 'takes in NaN or infinity']])) }}
{% endmacro %}
