{% test in_set(model, column_name=none, values=none, forbidden=none, ignore_case=false, max_share=none) %}
    {{ return(winnow._check('in_set', model, dict(
        column_name=column_name, values=values, forbidden=forbidden, ignore_case=ignore_case, max_share=max_share
    ), kwargs)) }}
{% endtest %}
