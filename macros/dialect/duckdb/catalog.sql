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

{# A query of `_name`, `_type` (as `type_name` spells it) and `_position` (from 1). #}
{% macro _duckdb_describe(relation) %}
    {{ return(winnow._select(
        ['column_name as _name', 'upper(column_type) as _type', 'row_number() over () as _position'],
        '(describe select * from ' ~ relation ~ ')')) }}
{% endmacro %}

{# How the engine reports a contract type or one of its own, or none if it has no such type. #}
{% macro _duckdb_type_name(written) %}
    {% set aliases = {
        'TEXT': 'VARCHAR', 'STRING': 'VARCHAR', 'CHAR': 'VARCHAR', 'CHARACTER VARYING': 'VARCHAR', 'BOOL': 'BOOLEAN',
        'INT': 'INTEGER', 'INT1': 'TINYINT', 'INT2': 'SMALLINT', 'INT4': 'INTEGER', 'INT8': 'BIGINT', 'LONG': 'BIGINT',
        'NUMERIC': 'DECIMAL', 'REAL': 'FLOAT', 'FLOAT4': 'FLOAT', 'FLOAT8': 'DOUBLE', 'DOUBLE PRECISION': 'DOUBLE',
        'DATETIME': 'TIMESTAMP', 'TIMESTAMP WITHOUT TIME ZONE': 'TIMESTAMP', 'TIMESTAMPTZ': 'TIMESTAMP WITH TIME ZONE',
        'TIMETZ': 'TIME WITH TIME ZONE', 'BYTEA': 'BLOB',
    } %}
    {% set others = 'U?(TINY|SMALL|BIG|HUGE)INT|UINTEGER|BIGNUM|BIT|DATE|TIME(_NS)?|TIMESTAMP_[MN]?S|INTERVAL|UUID|JSON|VARIANT|GEOMETRY|ENUM|STRUCT|MAP|UNION' %}
    {% set parts = modules.re.fullmatch('([A-Z0-9_ ]+?) ?(\\(.*\\))?((?:\\[[0-9]*\\])*)', written.upper().split() | join(' ')) %}
    {% set name = parts and aliases.get(parts[1], parts[1]) %}
    {% if not name or not (name in aliases.values() or modules.re.fullmatch(others, name)) %}{{ return(none) }}{% endif %}
    {% set size = parts[2] or '' %}
    {% if name == 'DECIMAL' %}
        {% set size = (size or '(18,3)') | replace(' ', '') | replace(')', ')' if ',' in size or not size else ',0)') %}
    {% endif %}
    {{ return(name ~ ('' if name == 'VARCHAR' else size) ~ parts[3]) }}
{% endmacro %}
