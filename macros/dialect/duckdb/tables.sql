{# Whether it is known that a write would fail. #}
{% macro _duckdb_is_read_only(relation) %}
    {{ return(run_query('select 1 from duckdb_databases() where readonly and database_name = ' ~ winnow._standard_literal(relation.database)) | length > 0) }}
{% endmacro %}
