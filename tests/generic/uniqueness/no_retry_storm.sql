{% test no_retry_storm(model, columns=none, time=none, within=none, max_share=none) %}
    {{ return(winnow._check('no_retry_storm', model, dict(
        columns=columns, time=time, within=within, max_share=max_share
    ), kwargs)) }}
{% endtest %}
