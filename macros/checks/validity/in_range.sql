{% test in_range(model, column_name=none, min=none, max=none, above=none, below=none, max_share=none) %}
    {{ return(winnow.run_check('in_range', model, dict(
        column_name=column_name, min=min, max=max, above=above, below=below, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro in_range_descriptor() %}
    {{ return({
        'family': 'validity',
        'counts': 'rows',
        'query': winnow._check_in_range,
        'reads': ['column_name'],
        'subject': 'column_name',
        'breakages': ['past_bound', 'any'],
    }) }}
{% endmacro %}

{% macro _check_in_range(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {{ return(winnow._failing_values(check, column, winnow._range_breaches(check, column))) }}
{% endmacro %}
