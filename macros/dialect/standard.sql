{% macro _standard_quote(name) %}
    {{ return('"' ~ name | replace('"', '""') ~ '"') }}
{% endmacro %}

{% macro _standard_literal(text) %}
    {{ return("'" ~ text | replace("'", "''") ~ "'") }}
{% endmacro %}

{% macro _char_length(text) %}
    {{ return('char_length(' ~ text ~ ')') }}
{% endmacro %}

{% macro _unchanged(text) %}
    {{ return(text) }}
{% endmacro %}

{% macro _standard_listed(text, separator, order) %}
    {{ return('listagg(' ~ text ~ ', ' ~ winnow._literal(separator) ~ ') within group (order by ' ~ order ~ ')') }}
{% endmacro %}

{% macro _standard_cast(value, type) %}
    {{ return('cast(' ~ value ~ ' as '
        ~ {'text': 'varchar', 'double': 'double precision'}.get(type, type | replace(',', ', ')) ~ ')') }}
{% endmacro %}

{% macro _standard_printed(value, kind) %}
    {{ return(winnow._dialect().cast(value, 'text')) }}
{% endmacro %}

{% macro _standard_shortest(value, is_narrow) %}
    {{ return(winnow._dialect().cast(value, 'text')) }}
{% endmacro %}

{% macro _standard_same(left, right) %}
    {{ return(left ~ ' is not distinct from ' ~ right) }}
{% endmacro %}

{% macro _standard_extreme(function, value, kind) %}
    {{ return(function ~ '(' ~ value ~ ')') }}
{% endmacro %}

{% macro _standard_rounded(number, places) %}
    {{ return('round(' ~ number ~ ', ' ~ places ~ ')') }}
{% endmacro %}

{% macro _standard_sample_deviation(number) %}
    {{ return('stddev_samp(' ~ number ~ ')') }}
{% endmacro %}

{% macro _standard_to_utc(instant) %}
    {{ return(winnow._dialect().cast('(' ~ instant ~ " at time zone 'UTC')", 'timestamp')) }}
{% endmacro %}

{% macro _standard_to_local(time, zone) %}
    {{ return(winnow._dialect().cast('((' ~ time ~ ") at time zone 'UTC') at time zone " ~ winnow._literal(zone),
        'timestamp')) }}
{% endmacro %}

{% macro _standard_member(value, name) %}
    {{ return('(' ~ value ~ ').' ~ winnow._quote(name)) }}
{% endmacro %}

{% macro _standard_add_time(time, count, unit) %}
    {% set interval = {'week': "'7' day", 'microsecond': "'0.000001' second"}.get(unit) or "'1' " ~ unit %}
    {{ return('(' ~ time ~ ' + (' ~ count ~ ') * interval ' ~ interval ~ ')') }}
{% endmacro %}

{% macro _standard_truncate(time, unit) %}
    {{ return("date_trunc('" ~ unit ~ "', " ~ time ~ ')') }}
{% endmacro %}

{% macro _no_storage(configs) %}
    {{ return('') }}
{% endmacro %}

{% macro _may_be_text(value) %}
    {{ return('true') }}
{% endmacro %}

{% macro _keeps_its_size(value, type) %}
    {{ return(value) }}
{% endmacro %}

{% macro _standard_joined(parts, separator) %}
    {% set led = [] %}
    {% for part in parts %}
        {% do led.append('coalesce(' ~ winnow._literal(separator) ~ ' || ' ~ part ~ ", '')") %}
    {% endfor %}
    {{ return(winnow._call('substr', [led | join('\n|| '), separator | length + 1])) }}
{% endmacro %}
