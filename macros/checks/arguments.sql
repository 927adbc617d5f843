{# Readers for a check's arguments. #}

{% macro quoted_columns(check, argument) %}
    {% set names = check.args[argument] %}
    {{ return(winnow._columns(check.table, names, check.where, argument) | map(attribute='sql') | list) }}
{% endmacro %}

{% macro _arg_column(check, key) %}
    {{ return(winnow._column_or_member(check.table,
        winnow._read_text(check.args[key], check.where, key, "a column's name"), check.where)) }}
{% endmacro %}

{% macro _columns(table, names, where, key) %}
    {% set columns = [] %}
    {% for name in winnow._read_texts(names, where, key) %}
        {% do columns.append(winnow._column_or_member(table, name, where)) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro _arg_columns(check, key) %}
    {{ return(winnow._columns(check.table, check.args[key], check.where, key) | unique(attribute='name') | list) }}
{% endmacro %}

{# Each also has the node whose rows it `groups`. #}
{% macro _arg_by(check) %}
    {% set by = [] if check.args.by in [none, []] else winnow._arg_columns(check, 'by') %}
    {% for column in by %}{% do column.update(groups=check.table.node) %}{% endfor %}
    {{ return(by) }}
{% endmacro %}

{% macro _arg_table(check, key) %}
    {{ return(winnow._table(check.args[key], check.where, key)) }}
{% endmacro %}

{% macro _arg_sql(check, key) %}
    {{ return(winnow._read_text(check.args[key], check.where, key, 'SQL, as text')) }}
{% endmacro %}

{# The WHERE clause for the other table, or none. An engine may read a bare `where (flag)` as an alias and its
   columns. #}
{% macro _arg_to_where(check) %}
    {{ return(none if check.args.to_where is none
        else 'where true and ' ~ winnow._user_sql(winnow._arg_sql(check, 'to_where'))) }}
{% endmacro %}

{% macro _arg_share(check) %}
    {% set share = winnow._read_share(check.args.max_share, check.where, 'max_share', 'the check could never fail') %}
    {{ return(winnow._dialect().cast("'" ~ share ~ "'", 'double')) }}
{% endmacro %}

{% macro _refuse_if_unfailing(is_unfailing, check, cause, mend) %}
    {% if is_unfailing %}
        {% do winnow._refuse(check.where, cause ~ ', so the check could never fail. ' ~ mend) %}
    {% endif %}
{% endmacro %}

{% macro _is_among(column, columns) %}
    {{ return(winnow._find_column(columns, column.name) is not none) }}
{% endmacro %}

{# A column as a UTC timestamp. Text, and a column whose type is unknown, is converted. #}
{% macro _as_time(column, where) %}
    {% set sql = winnow._dialect() %}
    {% if column.kind in ['bigint', 'decimal', 'double', 'boolean'] %}
        {% do winnow._refuse(where,
            "the column '" ~ column.name ~ "' holds " ~ column.type ~ ' values. Name a date or time column.') %}
    {% elif column.kind == 'instant' %}
        {{ return(sql.to_utc(column.sql)) }}
    {% endif %}
    {{ return(sql.cast(column.sql, 'timestamp') if column.kind == 'date' else winnow._as_type(column, 'timestamp')) }}
{% endmacro %}

{% macro _arg_time(check, key) %}
    {{ return(winnow._as_time(winnow._arg_column(check, key), check.where)) }}
{% endmacro %}

{% macro _require_numbers(column, where) %}
    {% if column.kind in ['date', 'timestamp', 'instant'] %}
        {% do winnow._refuse(where, "the column '" ~ column.name ~ "' holds times. Name a column of numbers.") %}
    {% endif %}
{% endmacro %}

{# A user's aggregate as a column, with its type if that can be known. #}
{% macro _aggregate(expression, table, by=[]) %}
    {% set sql = winnow._user_sql(expression) %}
    {% if table.columns is none %}{{ return(winnow._typed(expression, sql, none)) }}{% endif %}
    {% set extreme = winnow._matched('(?i:\\s*(?:min|max)\\s*\\(\\s*`?([^`()]+?)`?\\s*\\)\\s*)', expression) %}
    {% set probe = '('
        ~ winnow._finished(winnow._select([sql ~ ' as _value'], table.sql,
            [winnow._group_by(by | map(attribute='sql') | list)])) ~ ') as probe' %}
    {% set column = extreme and winnow._find_column(table.columns, extreme.group(1))
        or winnow._dialect().describes_queries and winnow._dialect().columns(probe)[0] %}
    {{ return(winnow._typed(expression, sql, column.type, column.is_narrow) if column
        else winnow._typed(expression, sql, none)) }}
{% endmacro %}
