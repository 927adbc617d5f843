{% test mean_drift(
    model, column_name=none, k=3, spread='periods', time=none, period='day', baseline=28, min_baseline=7,
    seasonality=none, settle=none, by=none, as_of=none
) %}
    {{ return(winnow._check('mean_drift', model, dict(
        column_name=column_name, k=k, spread=spread, time=time, period=period, baseline=baseline,
        min_baseline=min_baseline, seasonality=seasonality, settle=settle, by=by, as_of=as_of
    ), kwargs)) }}
{% endtest %}
