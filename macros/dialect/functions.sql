{# Functions that are not standard, and that several engines have. #}

{% macro _concat_ws(parts, separator) %}
    {{ return(winnow._call('concat_ws', [winnow._literal(separator)] + parts)) }}
{% endmacro %}

{% macro _md5(text) %}
    {{ return('md5(' ~ text ~ ')') }}
{% endmacro %}

{% macro _conv_from_hex(digits) %}
    {{ return('cast(conv(' ~ digits ~ ', 16, 10) as bigint)') }}
{% endmacro %}
