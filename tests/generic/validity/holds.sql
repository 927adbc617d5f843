{% test holds(model, expression=none, when=none, max_share=none) %}
    {{ return(winnow._check('holds', model, dict(expression=expression, when=when, max_share=max_share), kwargs)) }}
{% endtest %}
