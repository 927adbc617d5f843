{% test in_range(model, column_name=none, min=none, max=none, above=none, below=none, max_share=none) %}
    {{ return(winnow._check('in_range', model, dict(
        column_name=column_name, min=min, max=max, above=above, below=below, max_share=max_share
    ), kwargs)) }}
{% endtest %}
