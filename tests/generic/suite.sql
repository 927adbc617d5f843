{% test suite(model, checks=none) %}
    {{ return(winnow._suite(model, checks, kwargs)) }}
{% endtest %}
