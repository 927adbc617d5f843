{% test before_cutoff(model, column_name=none, cutoff=none, as_of=none, max_share=none) %}
    {{ return(winnow._check('before_cutoff', model, dict(
        column_name=column_name, cutoff=cutoff, as_of=as_of, max_share=max_share
    ), kwargs)) }}
{% endtest %}
