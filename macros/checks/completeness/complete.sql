{% test complete(model, columns=none, blank_is_missing=true, max_share=none) %}
    {{ return(winnow.run_check('complete', model, dict(
        columns=columns, blank_is_missing=blank_is_missing, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro complete_descriptor() %}
    {{ return({
        'family': 'completeness',
        'counts': 'rows',
        'query': winnow._check_complete,
        'reads': ['columns'],
        'subject': 'columns',
        'breakages': ['missing'],
    }) }}
{% endmacro %}

{% macro _check_complete(check) %}
    {% set blank_is_missing = winnow._read_flag(check.args.blank_is_missing, check.where, 'blank_is_missing', true) %}
    {% set columns = winnow._arg_columns(check, 'columns') %}
    {% set problems = [] %}
    {% for column in columns %}
        {% set may_be_blank = blank_is_missing and column.kind in ['text', 'other', none] %}
        {% set is_missing = winnow._is_missing(winnow._as_text(column)) if may_be_blank else column.sql ~ ' is null' %}
        {% do problems.append(winnow._problem(column.name, [[is_missing, 'is missing']])) %}
    {% endfor %}
    {{ return(winnow._failing_rows(check, winnow._joined(problems, '; '), winnow._named_values(columns))) }}
{% endmacro %}
