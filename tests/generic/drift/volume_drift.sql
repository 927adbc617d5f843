{% test volume_drift(
    model, k=3, time=none, period='day', baseline=28, min_baseline=7, seasonality=none, settle=none, by=none,
    as_of=none
) %}
    {{ return(winnow._check('volume_drift', model, dict(
        k=k, time=time, period=period, baseline=baseline, min_baseline=min_baseline, seasonality=seasonality,
        settle=settle, by=by, as_of=as_of
    ), kwargs)) }}
{% endtest %}
