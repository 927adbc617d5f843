{# A plain TIMESTAMP has only milliseconds. #}
{% macro _trino_type(type) %}
    {{- return({'text': 'varchar', 'timestamp': 'timestamp(6)'}.get(type, type | replace(',', ', '))) }}
{%- endmacro %}

{% macro _trino_cast(value, type) -%}
    cast({{ value }} as {{ winnow._trino_type(type) }})
{%- endmacro %}

{# A time is not read with a T, or with a long run of zeros. #}
{% macro _trino_try_cast(text, type) %}
    {{- return(winnow._trino_narrowed(text if type != 'timestamp'
        else winnow._with_replaced(winnow._trino_replace(text, '(\\.\\d{6})0+$', '\\1'), 'T', ' '), type)) }}
{%- endmacro %}

{% macro _trino_narrowed(number, type) -%}
    try_cast({{ number }} as {{ winnow._trino_type(type) }})
{%- endmacro %}

{# A cast would write 0.5 as 5.0E-1, and pad a fraction of a second to the column's width. #}
{% macro _trino_printed(value, kind) %}
    {%- set text, java = winnow._trino_cast(value, 'text'), "format('%s', " ~ value ~ ')' %}
    {%- if kind == 'nested' %}{{ return('json_format(cast(' ~ value ~ ' as json))') }}{% endif %}
    {%- if kind == 'timestamp' %}{{ return(winnow._trino_replace(text, '\\.0+$|(\\.\\d+?)0*$', '\\1')) }}{% endif %}
    {%- if kind not in ['double', none] %}{{ return(text) }}{% endif %}
    {%- set branches = [[value ~ ' is null', 'null']] %}
    {%- if kind is none %}
        {%- set type = 'typeof(' ~ value ~ ')' %}
        {%- set utc = winnow._trino_to_utc('try_cast(' ~ text ~ ' as timestamp(6) with time zone)') %}
        {%- do branches.extend([
            [type ~ " like 'timestamp%zone'", 'concat(' ~ winnow._trino_printed(utc, 'timestamp') ~ ", '+00:00')"],
            [type ~ " like 'timestamp%'", winnow._trino_printed(value, 'timestamp')],
            [type ~ " not in ('double', 'real')", text],
        ]) %}
    {%- endif %}
    {{- return(winnow._case(branches + [winnow._java_float_in_full(java)], java)) }}
{%- endmacro %}

{# Before version 19, Java prints some very large and small floats with more digits than they need. #}
{% macro _trino_shortest(value, is_narrow) %}
    {%- set text, branches = "format('%s', " ~ value ~ ')', [[value ~ ' is null', 'null']] %}
    {%- for type in (['real', 'double'] if is_narrow is none else ['real' if is_narrow else 'double']) %}
        {%- set number = winnow._trino_narrowed(text, type) %}
        {%- set shorter = "transform(sequence(0, 16), _places -> format(concat('%.', cast(_places as varchar), 'e'), "
            ~ number ~ '))' %}
        {%- set fitting = winnow._call('filter',
            [shorter, '_try -> ' ~ winnow._trino_narrowed('_try', type) ~ ' = ' ~ number]) %}
        {%- do branches.append([
            'typeof(' ~ value ~ ") = '" ~ type ~ "'",
            winnow._case([[text ~ " like '%E%'", 'coalesce(element_at(' ~ fitting ~ ', 1), ' ~ text ~ ')']], text),
        ]) %}
    {%- endfor %}
    {{- return(winnow._case(branches, winnow._trino_cast(value, 'text'))) }}
{%- endmacro %}

{% macro _trino_once(value, body, arguments) %}
    {%- if value | length < 60 %}{{ return(body(value, *arguments)) }}{% endif %}
    {{- return(winnow._call('transform', ['array[' ~ value ~ ']', '_once -> ' ~ body('_once', *arguments)]) ~ '[1]') }}
{%- endmacro %}

{% macro _trino_is_text(value) %}
    {{- return('typeof(' ~ value ~ ") like '%char%'") }}
{%- endmacro %}

{# A join on IS NOT DISTINCT FROM compares every row with every other. An array can be hashed. It is empty for NULL,
   and for NaN, which equals nothing. #}
{% macro _trino_same_key(left, right) %}
    {%- set sides = [] %}
    {%- for side in [left, right] %}
        {%- do sides.append('slice(array[' ~ side ~ '], 1, if(' ~ side ~ ' is null or ' ~ side ~ ' <> ' ~ side
            ~ ', 0, 1))') %}
    {%- endfor %}
    {{- return('(' ~ sides | join(' = ') ~ ' and (' ~ left ~ ' is null) = (' ~ right ~ ' is null))') }}
{%- endmacro %}

{# Trino's sequence() stops at 10,000. #}
{% macro _trino_series(count) -%}
    (select sequential_number as _step from table(sequence(start => 0, stop => {{ count - 1 }}))) as steps
{%- endmacro %}

{# The condition keeps the planner from copying every expression of the query into every row. #}
{% macro _trino_constants(rows, names) -%}
    (select * from {{ winnow._values_list(rows, names) }} where random() < 1) as constants
{%- endmacro %}
