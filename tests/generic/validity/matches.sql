{% test matches(model, column_name=none, pattern=none, min_length=none, max_length=none, max_share=none) %}
    {{ return(winnow._check('matches', model, dict(
        column_name=column_name, pattern=pattern, min_length=min_length, max_length=max_length, max_share=max_share
    ), kwargs)) }}
{% endtest %}
