{# The columns of anything that can follow FROM, as {name, type}. `type` is the contract type that
   holds the column's values, 'instant' for a time with a zone, or 'other'. #}
{% macro _duckdb_columns(relation) %}
    {% set types = {
        'VARCHAR': 'text', 'BOOLEAN': 'boolean', 'DATE': 'date', 'FLOAT': 'double', 'DOUBLE': 'double',
        'TINYINT': 'bigint', 'SMALLINT': 'bigint', 'INTEGER': 'bigint', 'BIGINT': 'bigint',
        'UTINYINT': 'bigint', 'USMALLINT': 'bigint', 'UINTEGER': 'bigint',
        'UBIGINT': 'decimal(38,0)', 'HUGEINT': 'decimal(38,0)', 'UHUGEINT': 'decimal(38,0)',
        'TIMESTAMP': 'timestamp', 'TIMESTAMP_S': 'timestamp', 'TIMESTAMP_MS': 'timestamp', 'TIMESTAMP_NS': 'timestamp',
        'TIMESTAMP WITH TIME ZONE': 'instant',
    } %}
    {% set columns = [] %}
    {% for row in run_query('describe select * from ' ~ relation) %}
        {% set is_decimal = row[1].startswith('DECIMAL(') and row[1].endswith(')') %}
        {% do columns.append({'name': row[0], 'type': row[1] | lower if is_decimal else types.get(row[1], 'other')}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
