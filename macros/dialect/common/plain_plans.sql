{# For engines that have no shortcut. #}

{% macro _matches_blank(text) %}
    {{ return(winnow._dialect().matches(text, winnow._space_shape() ~ '*')) }}
{% endmacro %}

{% macro _all_are_suspect(id, tables) %}
    {{ return(none) }}
{% endmacro %}

{% macro _repeated(value, body, arguments) %}
    {{ return(body(value, *arguments)) }}
{% endmacro %}
