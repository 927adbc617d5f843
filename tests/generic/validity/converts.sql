{% test converts(
    model, column_name=none, type=none, formats=none, decimal_mark=none, thousands_mark=none, null_values=none,
    max_share=none
) %}
    {{ return(winnow._check('converts', model, dict(
        column_name=column_name, type=type, formats=formats, decimal_mark=decimal_mark,
        thousands_mark=thousands_mark, null_values=null_values, max_share=max_share
    ), kwargs)) }}
{% endtest %}
