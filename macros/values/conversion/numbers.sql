{# The [condition, value] that reads a bigint, decimal or double in any allowed spelling. #}
{% macro _number_branch(text, spelling) %}
    {% set sql = winnow._dialect() %}
    {% set space = winnow._space_shape() ~ '*' %}
    {% set has_shape = sql.matches(text, space ~ winnow._number_shape(spelling) ~ space) %}
    {% set mark = spelling.decimal_mark %}

    {# The shape is known by now, so dropping all else removes just the spaces and thousands marks. #}
    {% set plain = sql.replace(text, '[^0-9eE+' ~ winnow._escaped(mark or '') ~ '-]', '') %}
    {% if mark and mark != '.' %}{% set plain = sql.replace(plain, winnow._escaped(mark), '.') %}{% endif %}
    {# Engines disagree on whether 7.0 is a whole number. #}
    {% if spelling.kind == 'bigint' %}{% set plain = sql.replace(plain, '^([+-]?)(\\d*)\\.0*$', '\\10\\2') %}{% endif %}
    {% set value = sql.try_cast(plain, spelling.type) %}
    {% if spelling.kind != 'double' %}{{ return([has_shape, value]) }}{% endif %}

    {% set did_not_underflow = '(' ~ value ~ ' <> 0 or ' ~ sql.matches(text, '[^1-9eE]*([eE][^eE]*)?') ~ ')' %}
    {{ return([[has_shape, sql.is_finite(value), did_not_underflow] | join('\n    and '), value]) }}
{% endmacro %}

{% macro _number_shape(spelling) %}
    {% set whole = '\\d+' %}
    {% if spelling.thousands_mark %}
        {% set whole = '(\\d+|[1-9]\\d{0,2}(' ~ winnow._escaped(spelling.thousands_mark) ~ '\\d{3})+)' %}
    {% endif %}
    {% if not spelling.decimal_mark %}{{ return('[+-]?' ~ whole) }}{% endif %}

    {# Past the scale only zeros may follow, since any other digit would be rounded away. #}
    {% set fraction = '\\d+' if spelling.kind == 'double' else '\\d{1,' ~ spelling.scale ~ '}0*' if spelling.scale
        else '0+' %}
    {% set mark = winnow._escaped(spelling.decimal_mark) %}
    {{ return('[+-]?(' ~ whole ~ '(' ~ mark ~ '(' ~ fraction ~ ')?)?|' ~ mark ~ fraction ~ ')'
        ~ ('([eE][+-]?\\d+)?' if spelling.kind == 'double' else '')) }}
{% endmacro %}

{# Text as a pattern that matches just itself. #}
{% macro _escaped(text) %}
    {{ return(modules.re.sub('([\\\\.^$|?*+()\\[\\]{}])', '\\\\\\1', text)) }}
{% endmacro %}
