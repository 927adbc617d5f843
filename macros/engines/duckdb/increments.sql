{% macro _duckdb_increments() %}
    {{ return({
        'temporary_table': winnow._duckdb_temporary_table,
        'fingerprint': winnow._duckdb_fingerprint,
        'differing_ids': winnow._duckdb_differing_ids,
        'appended_ids': winnow._duckdb_appended_ids,
        'rows_with_ids': winnow._duckdb_rows_with_ids,
        'is_among': winnow._duckdb_is_among,
        'migration': winnow._duckdb_migration,
    }) }}
{% endmacro %}

{% macro _duckdb_temporary_table(name, query) %}
    {{ return('create or replace temporary table ' ~ name ~ ' as\n' ~ query) }}
{% endmacro %}

{% macro _duckdb_fingerprint(columns) %}
    {{ return('cast(' ~ winnow._duckdb_digest(columns) ~ ' >> 1 as bigint)') }}
{% endmacro %}

{# The release 571de74 ended the comment on `_contract_version` with a checksum. #}
{% macro _duckdb_migration(relation) %}
    {% set comment = run_query("select max(comment) from duckdb_columns() where column_name = '_contract_version' and "
        ~ winnow._duckdb_names(relation, ['database_name', 'schema_name', 'table_name']))[0][0] %}
    {% set stamped = winnow._matched('(?s:(.*?) ?\\[winnow \\w+\\])', comment or '') %}
    {{ return(stamped and 'comment on column ' ~ relation ~ '._contract_version is '
        ~ (winnow._standard_literal(stamped.group(1)) if stamped.group(1) else 'null')) }}
{% endmacro %}
