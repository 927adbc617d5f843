{% macro _time_shapes() %}
    {% set year = '([1-9]\\d{3}|0[1-9]\\d\\d|00[1-9]\\d|000[1-9])' %}
    {{ return({
        'year': year,
        'date': year ~ '(-\\d\\d?-|/\\d\\d?/|\\.\\d\\d?\\.)\\d\\d?',
        'time': '[ T]([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6}0*)?)?',
        'midnight': '[ T]00?:00(:00(\\.0+)?)?',
        'utc': ' ?(Z|[+-]00(:?00)?)',
        'offset': ' ?[+-]([01]\\d|2[0-3])(:?[0-5]\\d)?',
    }) }}
{% endmacro %}

{# The [condition, value] pairs that read a date or timestamp with its year first. #}
{% macro _time_branches(text, kind) %}
    {% set sql = winnow._dialect() %}
    {% set shape = winnow._time_shapes() %}
    {% set space = winnow._space_shape() ~ '*' %}
    {% set time = shape.midnight if kind == 'date' else shape.time %}
    {% set parts = '(?s)^\\D*(\\d+).(\\d+).(\\d+)(?:[ T]([\\d:.]+) ?([+-][\\d:]+)?)?.*' %}
    {% set written = sql.try_cast('trim(' ~ sql.replace(text, parts, '\\1-\\2-\\3' ~ ('' if kind == 'date' else ' \\4'))
        ~ ')', kind) %}
    {% set branches = [[
        sql.matches(text, space ~ shape.date ~ '(' ~ time ~ '(' ~ shape.utc ~ ')?)?' ~ space), written,
    ]] %}
    {% if kind == 'timestamp' %}
        {% set utc = sql.parse_instant(sql.replace(text, parts, '\\1-\\2-\\3 \\4\\5')) %}
        {% set has_offset = sql.matches(text, space ~ shape.date ~ time ~ shape.offset ~ space) %}
        {% do branches.append([has_offset ~ '\n    and ' ~ winnow._has_common_year(utc), utc]) %}
    {% endif %}
    {{ return(branches) }}
{% endmacro %}

{# The years that every engine can store. #}
{% macro _has_common_year(time) %}
    {{ return('extract(year from ' ~ time ~ ') between 1 and 9999') }}
{% endmacro %}

{% macro _time_literal(moment, kind='timestamp') %}
    {{ return(winnow._dialect().cast("'" ~ (moment.date() if kind == 'date' else moment) ~ "'", kind)) }}
{% endmacro %}
