{# What incremental routing needs. An engine may have it only if its adapter runs a model and its hooks in one
   transaction, so that a run that dies leaves the table as it was. #}
{% macro _duckdb_increments() %}
    {{ return({
        'temporary_table': winnow._duckdb_temporary_table,
        'differing_ids': winnow._duckdb_differing_ids,
        'appended_ids': winnow._duckdb_appended_ids,
        'rows_with_ids': winnow._duckdb_rows_with_ids,
        'is_among': winnow._duckdb_is_among,
        'stamp_of': winnow._duckdb_stamp_of,
        'stamping': winnow._duckdb_stamping,
    }) }}
{% endmacro %}

{# A stamp ends the comment on `_contract_version`, so it goes when the table does, and leaves dbt's own description
   there. #}
{% macro _duckdb_comment_and_stamp(relation) %}
    {% set tests = ["column_name = '_contract_version'"] %}
    {% for key, name in [
        ['database', relation.database], ['schema', relation.schema], ['table', relation.identifier],
    ] %}
        {% do tests.append('lower(' ~ key ~ '_name) = lower(' ~ winnow._standard_literal(name) ~ ')') %}
    {% endfor %}
    {% set comment = run_query('select max(comment) from duckdb_columns() where ' ~ tests | join(' and '))[0][0] %}
    {{ return(winnow._matched('(?s:(.*?)(?: ?\\[winnow (\\w+)\\])?)', comment or '').groups()) }}
{% endmacro %}

{# The stamp of a classified table, or none. #}
{% macro _duckdb_stamp_of(relation) %}
    {{ return(winnow._duckdb_comment_and_stamp(relation)[1]) }}
{% endmacro %}

{# The statement that leaves a stamp, or empty text if it is there. #}
{% macro _duckdb_stamping(relation, stamp) %}
    {% set comment, found = winnow._duckdb_comment_and_stamp(relation) %}
    {{ return('' if found == stamp else
        'comment on column ' ~ relation ~ '._contract_version is '
            ~ winnow._standard_literal((comment ~ ' [winnow ' ~ stamp ~ ']') | trim)) }}
{% endmacro %}
