{% test arrives_within(model, event_time=none, load_time=none, within=none, max_share=none) %}
    {{ return(winnow._check('arrives_within', model, dict(
        event_time=event_time, load_time=load_time, within=within, max_share=max_share
    ), kwargs)) }}
{% endtest %}
