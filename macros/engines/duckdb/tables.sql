{# Whether it is known that a write would fail. #}
{% macro _duckdb_is_read_only(relation) %}
    {{ return(run_query('select 1 from duckdb_databases() where readonly and database_name = '
        ~ winnow._standard_literal(relation.database)) | length > 0) }}
{% endmacro %}

{% macro _duckdb_temporary_table(name, columns) %}
    {{ return('create or replace temporary table ' ~ name ~ ' (' ~ columns ~ ')') }}
{% endmacro %}
