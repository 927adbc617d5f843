{% macro _postgres_in_code_order(text) -%}
    ({{ text }}) collate "C"
{%- endmacro %}

{# In a database whose locale is C, lower() knows only ASCII. #}
{% macro _postgres_folded(text, letters) %}
    {%- set capitals, small = [], winnow._standard_folded(text, letters) %}
    {%- for letter in (letters ~ letters | upper) | list | unique(case_sensitive=true)
        if letter > '~' and letter | lower != letter and letter | lower | length == 1 %}
        {%- do capitals.append(letter) %}
    {%- endfor %}
    {{- return('translate(' ~ small ~ ', ' ~ winnow._literal(capitals | join) ~ ', '
        ~ winnow._literal(capitals | map('lower') | join) ~ ')' if capitals else small) }}
{%- endmacro %}

{# A database's own collation never makes two texts equal. A NULL takes the value's type, and drops its COLLATE if that
   type has none. #}
{% macro _postgres_uncollated(value, kind) -%}
    coalesce({{ (winnow._postgres_cast(value, 'text') if kind else value) }}, null collate "default")
{%- endmacro %}

{# Under the collation C, classes such as \d and \w are ASCII, as in RE2. #}
{% macro _postgres_matches(text, pattern) %}
    {{- return('(' ~ winnow._postgres_in_code_order(text) ~ ' ~ '
        ~ winnow._literal('^(?:' ~ winnow._postgres_pattern(pattern) ~ ')$') ~ ')') }}
{%- endmacro %}

{% macro _postgres_replace(text, pattern, replacement) %}
    {{- return('regexp_replace(' ~ [text, winnow._literal(winnow._postgres_pattern(pattern)),
        winnow._literal(replacement)] | join(', ') ~ ", 'g')") }}
{%- endmacro %}

{% macro _postgres_extract(text, pattern) -%}
    coalesce(substring({{ text }} from {{ winnow._literal(winnow._postgres_pattern(pattern)) }}), '')
{%- endmacro %}

{# Only a function can raise an error, and a user may not be allowed one. A cast that fails quotes its text. #}
{% macro _postgres_value_or_error(value, is_owed, message) %}
    {{- return(winnow._call('coalesce',
        [value, winnow._postgres_cast(winnow._case([[is_owed, 'concat(' ~ message | join(', ') ~ ')']]), 'bigint')])) }}
{%- endmacro %}
