{% test null_rate_drift(
    model, column_name=none, max_increase=0.1, k=3, time=none, period='day', baseline=28, min_baseline=7,
    seasonality=none, settle=none, by=none, as_of=none
) %}
    {{ return(winnow._check('null_rate_drift', model, dict(
        column_name=column_name, max_increase=max_increase, k=k, time=time, period=period, baseline=baseline,
        min_baseline=min_baseline, seasonality=seasonality, settle=settle, by=by, as_of=as_of
    ), kwargs)) }}
{% endtest %}
