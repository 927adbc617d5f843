{% test aggregate_in_range(model, expression=none, min=none, max=none, above=none, below=none, by=none) %}
    {{ return(winnow._check('aggregate_in_range', model, dict(
        expression=expression, min=min, max=max, above=above, below=below, by=by
    ), kwargs)) }}
{% endtest %}
