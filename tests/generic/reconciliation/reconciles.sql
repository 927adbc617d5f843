{% test reconciles(
    model, source=none, filtered=none, deduped=none, rejected=none, corrections=none, time=none, period='day',
    last=none, sums=none, tolerance=none, settle=none, as_of=none, classified=none
) %}
    {{ return(winnow._check('reconciles', model, dict(
        source=source, filtered=filtered, deduped=deduped, rejected=rejected, corrections=corrections, time=time,
        period=period, last=last, sums=sums, tolerance=tolerance, settle=settle, as_of=as_of,
        classified=classified
    ), kwargs)) }}
{% endtest %}
