{# `type` is a contract type. DuckDB knows all seven by those names. #}
{% macro _duckdb_cast(value, type) %}
    {{ return('cast(' ~ value ~ ' as ' ~ type | replace(',', ', ') ~ ')') }}
{% endmacro %}

{% macro _duckdb_try_cast(text, type) %}
    {{ return('try_cast(' ~ text ~ ' as ' ~ type | replace(',', ', ') ~ ')') }}
{% endmacro %}

{# A value as text, in the spelling that every engine shares. `kind` is none when it is unknown. #}
{% macro _duckdb_printed(value, kind) %}
    {{ return(winnow._duckdb_cast(value, 'text')) }}
{% endmacro %}

{# A cheap proof that text needs no trimming and that a bare cast reads it exactly.
   It may be false for good text, which then takes the slower path. None if there is no such proof. #}
{% macro _duckdb_is_canonical(text, type) %}
    {% set printed = winnow._duckdb_cast(winnow._duckdb_try_cast(text, type), 'text') %}
    {# The lengths refuse what prints back but is not allowed: infinity, years BC and past 9999. #}
    {{ return({
        'text': 'unicode(' ~ text ~ ') between 33 and 126 and unicode(' ~ text ~ '[-1]) between 33 and 126',
        'bigint': printed ~ ' = ' ~ text,
        'decimal': 'starts_with(' ~ printed ~ ', ' ~ text ~ ')',
        'double': 'regexp_full_match(' ~ text ~ ", '-?\\d{1,20}(\\.\\d{1,20})?')",
        'date': 'strlen(' ~ text ~ ') = 10 and ' ~ printed ~ ' = ' ~ text,
        'timestamp': 'strlen(' ~ text ~ ') = 19 and ' ~ printed ~ ' = ' ~ text,
    }.get(type.split('(')[0])) }}
{% endmacro %}

{# Equality under which NULL equals NULL. #}
{% macro _duckdb_same(left, right) %}
    {{ return(left ~ ' is not distinct from ' ~ right) }}
{% endmacro %}
