{% test complete(model, columns=none, blank_is_missing=true, max_share=none) %}
    {{ return(winnow._check('complete', model, dict(
        columns=columns, blank_is_missing=blank_is_missing, max_share=max_share
    ), kwargs)) }}
{% endtest %}
