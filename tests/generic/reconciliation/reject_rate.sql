{% test reject_rate(model, max_share=none, reasons=none, by=none, waive=none, rejected=none) %}
    {{ return(winnow._check('reject_rate', model, dict(
        max_share=max_share, reasons=reasons, by=by, waive=waive, rejected=rejected
    ), kwargs)) }}
{% endtest %}
