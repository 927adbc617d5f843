{% test unique_key(model, columns=none) %}
    {{ return(winnow._check('unique_key', model, dict(columns=columns), kwargs)) }}
{% endtest %}
