{# No cast is tried before the shape is known, since one that fails throws an exception, at ten times the cost. #}
{% macro _spark_shortcuts(text, spelling) %}
    {% set is_solid = 'ascii(' ~ text ~ ') between 33 and 126 and ascii(right(' ~ text ~ ', 1)) between 33 and 126' %}
    {{ return(([[is_solid, text]] if spelling.kind == 'text' else []) + winnow._unpadded_branches(text, spelling)) }}
{% endmacro %}
