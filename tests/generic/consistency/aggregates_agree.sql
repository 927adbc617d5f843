{% test aggregates_agree(
    model, expression=none, to=none, to_expression=none, to_where=none, by=none, tolerance=none
) %}
    {{ return(winnow._check('aggregates_agree', model, dict(
        expression=expression, to=to, to_expression=to_expression, to_where=to_where, by=by, tolerance=tolerance
    ), kwargs)) }}
{% endtest %}
