{% test schema_matches(model, columns=none, ordered=false, allow_extra=false) %}
    {{ return(winnow._check('schema_matches', model, dict(
        columns=columns, ordered=ordered, allow_extra=allow_extra
    ), kwargs)) }}
{% endtest %}
