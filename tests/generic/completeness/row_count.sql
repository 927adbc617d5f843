{% test row_count(model, min=none, max=none, by=none) %}
    {{ return(winnow._check('row_count', model, dict(min=min, max=max, by=by), kwargs)) }}
{% endtest %}
