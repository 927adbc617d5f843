{% test no_double_ingestion(model, columns=none, surrogate=none) %}
    {{ return(winnow._check('no_double_ingestion', model, dict(columns=columns, surrogate=surrogate), kwargs)) }}
{% endtest %}
