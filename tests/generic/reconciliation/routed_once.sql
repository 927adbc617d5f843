{% test routed_once(model, accepted=none, rejected=none) %}
    {{ return(winnow._check('routed_once', model, dict(accepted=accepted, rejected=rejected), kwargs)) }}
{% endtest %}
