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

{% macro _no_shortcuts(text, spelling) %}
    {{ return([]) }}
{% endmacro %}

{% macro _matches_like_any_text(text, pattern) %}
    {{ return(winnow._dialect().matches(text, pattern)) }}
{% endmacro %}

{% macro _same_like_any_value(left, right) %}
    {{ return(winnow._dialect().same(left, right)) }}
{% endmacro %}

{% macro _narrowed_like_text(number, type) %}
    {{ return(winnow._dialect().try_cast(number, type)) }}
{% endmacro %}
