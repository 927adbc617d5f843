{% test no_overlaps(model, start=none, end=none, by=none, max_share=none) %}
    {{ return(winnow._check('no_overlaps', model, dict(start=start, end=end, by=by, max_share=max_share), kwargs)) }}
{% endtest %}
