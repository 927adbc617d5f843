{% test rows_match(model, to=none, to_where=none, key=none, columns=none, sample=none, tolerance=none) %}
    {{ return(winnow._check('rows_match', model, dict(
        to=to, to_where=to_where, key=key, columns=columns, sample=sample, tolerance=tolerance
    ), kwargs)) }}
{% endtest %}
