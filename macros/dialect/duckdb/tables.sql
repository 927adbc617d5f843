{# What follows a new table's name to say how it is stored. `configs` has each of `storage_keys`. #}
{% macro _duckdb_storage(configs) %}
    {{ return('') }}
{% endmacro %}

{# Whether it is known that a write would fail. #}
{% macro _duckdb_is_read_only(relation) %}
    {{ return(run_query('select 1 from duckdb_databases() where readonly and database_name = ' ~ winnow._duckdb_literal(relation.database)) | length > 0) }}
{% endmacro %}
