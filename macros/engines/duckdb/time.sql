{# A UTC timestamp, or NULL if there is no such day. The text is known to have the strftime format's shape. #}
{% macro _duckdb_parse_time(text, format) %}
    {% set parts = modules.re.findall('(?s)%.?|.', format) %}
    {# Version 1.4 reads day 366 of a common year as the next New Year's Day. #}
    {% if '%j' in parts %}{{ return(winnow._assembled_time(text, format)) }}{% endif %}
    {% set texts = [winnow._duckdb_replace(text, 'Z$', '+00') if parts[-1] == '%z' else text] %}
    {# Rare spellings are made plain only after strptime has failed on them. #}
    {% if ' ' in parts or '%f' in parts %}
        {% set shapes, plain = winnow._format_shapes(parts), namespace(sql=texts[0]) %}
        {% for place in ([parts.index('%f')] if '%f' in parts else []) %}
            {% set plain.sql = winnow._duckdb_replace(plain.sql,
                '^(' ~ shapes[:place] | join ~ '\\d{6})0+(' ~ shapes[place + 1:] | join ~ ')$', '\\1\\2') %}
        {% endfor %}
        {% for space in (winnow._typeset_spaces() if ' ' in parts else []) %}
            {% set plain.sql = winnow._with_replaced(plain.sql, space, ' ') %}
        {% endfor %}
        {% do texts.append(winnow._case([['strlen(' ~ text ~ ') > length(' ~ text ~ ')', plain.sql]])
            if '%f' not in parts else plain.sql) %}
    {% endif %}
    {% set tries = [] %}
    {% for tried in texts %}
        {% do tries.append('try_strptime(' ~ tried ~ ', ' ~ winnow._literal(format) ~ ')') %}
    {% endfor %}
    {% set parsed = winnow._call('coalesce', tries) if tries | length > 1 else tries[0] %}
    {{ return('make_timestamp(epoch_us(' ~ parsed ~ '))' if parts[-1] == '%z' else parsed) }}
{% endmacro %}

{# The same, for text such as 2026-1-2 9:05+01, in which version 1.4 wants seconds. #}
{% macro _duckdb_parse_instant(text) %}
    {% set with_seconds = winnow._duckdb_replace(text, ' (\\d+:\\d+)([+-])', ' \\1:00\\2') %}
    {{ return('make_timestamp(epoch_us(coalesce(try_cast(' ~ text ~ ' as timestamptz), try_cast(' ~ with_seconds
        ~ ' as timestamptz))))') }}
{% endmacro %}

{# The first three letters of the English name, in lower case. #}
{% macro _duckdb_weekday(time) %}
    {{ return('lower(strftime(' ~ time ~ ", '%a'))") }}
{% endmacro %}

{# A time with a zone as a UTC timestamp, whatever the connection's zone. Several times faster than timezone(). #}
{% macro _duckdb_to_utc(instant) %}
    {{ return('coalesce(make_timestamp(epoch_us(' ~ instant ~ ')), cast(' ~ instant ~ ' as timestamp))') }}
{% endmacro %}

{% macro _duckdb_add_time(time, count, unit) %}
    {{ return(time ~ ' + to_' ~ unit ~ 's(cast(' ~ count ~ ' as integer))') }}
{% endmacro %}

{# With their fraction, as a double. #}
{% macro _duckdb_seconds_between(earlier, later) %}
    {{ return('(epoch_us(' ~ later ~ ') - epoch_us(' ~ earlier ~ ')) / 1e6') }}
{% endmacro %}

{# Version 1.4 gives a date for a day or more. #}
{% macro _duckdb_truncate(time, unit) %}
    {{ return(winnow._duckdb_cast(winnow._standard_truncate(time, unit), 'timestamp')) }}
{% endmacro %}
