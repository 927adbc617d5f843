{% test fresh(model, column_name=none, within=none, by=none, as_of=none) %}
    {{ return(winnow._check('fresh', model, dict(
        column_name=column_name, within=within, by=by, as_of=as_of
    ), kwargs)) }}
{% endtest %}
