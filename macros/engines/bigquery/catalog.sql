{# Each column as [name, type, family]. TIMESTAMP is also the contract's word for a DATETIME. #}
{% macro _bigquery_catalog(source) %}
    {% set rows = [] %}
    {% for column in adapter.get_columns_in_select_sql('select * from ' ~ source ~ ' limit 0') %}
        {% set type = 'ARRAY' if column.mode == 'REPEATED' else winnow._bigquery_type_name(column.dtype)
            or column.dtype %}
        {% do rows.append([column.name, type, 'TIMESTAMP' if type == 'DATETIME' else type]) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{% macro _bigquery_columns(source) %}
    {{ return(winnow._contract_columns(winnow._bigquery_catalog(source), {
        'STRING': 'text', 'BOOL': 'boolean', 'DATE': 'date', 'FLOAT64': 'double', 'INT64': 'bigint',
        'NUMERIC': 'decimal(38,9)', 'BIGNUMERIC': 'decimal(77,38)', 'DATETIME': 'timestamp', 'TIMESTAMP': 'instant',
    }, {'types': 'STRUCT', 'source': source, 'members': winnow._described_members, 'made_by': 'struct'})) }}
{% endmacro %}

{% macro _bigquery_describe(table, where) %}
    {{ return(winnow._described_beforehand(table, where, 'BigQuery', winnow._bigquery_catalog)) }}
{% endmacro %}

{% macro _bigquery_type_name(written) %}
    {% set parts = winnow._split_type(written, {
        'TEXT': 'STRING', 'BIGINT': 'INT64', 'INTEGER': 'INT64', 'INT': 'INT64', 'DOUBLE': 'FLOAT64',
        'FLOAT': 'FLOAT64', 'BOOLEAN': 'BOOL', 'RECORD': 'STRUCT', 'DECIMAL': 'NUMERIC', 'BIGDECIMAL': 'BIGNUMERIC',
    }, 'DATE|DATETIME|TIME|TIMESTAMP|BYTES|JSON|GEOGRAPHY|INTERVAL|ARRAY|RANGE') %}
    {% if parts and parts[1].startswith('(') %}
        {% do winnow._refuse("The type '" ~ written ~ "'", "the adapter does not tell a column's size, so any would "
            ~ 'pass. Write the type without one, such as numeric or bignumeric.') %}
    {% endif %}
    {{ return(parts and parts[0]) }}
{% endmacro %}
