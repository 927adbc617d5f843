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

{# Equality under which NULL equals NULL. #}
{% macro _duckdb_same(left, right) %}
    {{ return(left ~ ' is not distinct from ' ~ right) }}
{% endmacro %}
