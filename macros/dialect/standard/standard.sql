{% macro _standard_quote(name) %}
    {{- return('"' ~ name | replace('"', '""') ~ '"') }}
{%- endmacro %}

{% macro _standard_literal(text) %}
    {{- return("'" ~ text | replace("'", "''") ~ "'") }}
{%- endmacro %}

{% macro _unchanged(text) %}
    {{- return(text) }}
{%- endmacro %}

{% macro _standard_printed(value, kind) %}
    {{- return(winnow._dialect().cast(value, 'text')) }}
{%- endmacro %}

{% macro _standard_folded(text, letters) -%}
    lower({{ text }})
{%- endmacro %}

{% macro _standard_same(left, right) -%}
    {{ left }} is not distinct from {{ right }}
{%- endmacro %}

{% macro _standard_extreme(function, value, kind) -%}
    {{ function }}({{ value }})
{%- endmacro %}

{% macro _standard_rounded(number, places) -%}
    round({{ number }}, {{ places }})
{%- endmacro %}

{% macro _standard_sample_deviation(number) -%}
    stddev_samp({{ number }})
{%- endmacro %}

{% macro _standard_to_local(time, zone) %}
    {{- return(winnow._dialect().cast('((' ~ time ~ ") at time zone 'UTC') at time zone " ~ winnow._literal(zone),
        'timestamp')) }}
{%- endmacro %}

{% macro _standard_member(value, name) -%}
    ({{ value }}).{{ winnow._quote(name) }}
{%- endmacro %}

{% macro _standard_truncate(time, unit) -%}
    date_trunc('{{ unit }}', {{ time }})
{%- endmacro %}

{% macro _no_storage(configs) %}
    {{- return('') }}
{%- endmacro %}

{% macro _keeps_its_size(value, type) %}
    {{- return(value) }}
{%- endmacro %}
