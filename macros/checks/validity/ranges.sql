{# What the checks of single values share. #}

{# Judges the values of one column, and leaves its NULLs to `complete`. #}
{% macro _failing_values(check, column, breaches) %}
    {% set problem = winnow._case([[column.sql ~ ' is null', 'null']]
        + winnow._breach_branches(column.name, breaches)) %}
    {{ return(winnow._failing_rows(check, problem, winnow._as_text(column), column.sql ~ ' is not null')) }}
{% endmacro %}

{# For a value that is not NULL. Where the column's type does not say what the bounds are, their form does. #}
{% macro _range_breaches(check, column) %}
    {% set given = ['min', 'max', 'above', 'below'] | select('in', check.args) | list %}
    {% set bounds = [] %}
    {% for key in given if check.args[key] is not none %}{% do bounds.append(check.args[key]) %}{% endfor %}
    {% do winnow._refuse_if_unfailing(not bounds, check, 'the range has no bound',
        'Give one of: ' ~ given | join(', ') ~ '.') %}
    {% set kind = {'date': 'timestamp', 'instant': 'timestamp', 'other': 'text'}.get(column.kind, column.kind) %}
    {% if column.kind in ['text', none] %}
        {% set kind = 'timestamp' if winnow._is_time(bounds[0]) else 'double' if winnow._is_number(bounds[0])
            else 'text' %}
    {% endif %}
    {% if kind in ['bigint', 'decimal', 'double'] %}{{ return(winnow._number_breaches(check, column)) }}{% endif %}

    {% set value = winnow._as_time(column, check.where) if kind == 'timestamp'
        else winnow._dialect().in_code_order(column.sql) if column.kind == 'text' else column.sql %}
    {% set breaches = [[value ~ ' is null', 'is not a time']] if kind == 'timestamp' and column.kind in ['text', none]
        else [] %}
    {{ return(breaches + winnow._bound_breaches(value, winnow._read_bounds(check.args, kind, check.where))) }}
{% endmacro %}

{% macro _number_breaches(check, column) %}
    {% set sql = winnow._dialect() %}
    {% set bounds = winnow._read_bounds(check.args, column.type if winnow._is_numeric(column) else 'double',
        check.where) %}
    {% set breaches = [[sql.is_nan(column.sql), 'is NaN']] if column.kind in ['double', none] else [] %}
    {% if winnow._has_literals(column, bounds.values()) %}
        {{ return(breaches + winnow._bound_breaches(winnow._as_written(column), bounds)) }}
    {% endif %}

    {% set text = winnow._as_text(column) if column.kind else sql.cast(column.sql, 'text') %}
    {% set is_number = winnow._spells_number(text)
        ~ ('' if column.kind else ' or ' ~ winnow._spells_nan_or_infinity(text)) %}
    {{ return(breaches + [['not (' ~ is_number ~ ')', 'is not a number']]
        + winnow._bound_breaches(winnow._number_text(column), bounds, true)) }}
{% endmacro %}

{# Whether SQL can write these numbers in the column's own type. If no decimal holds that type, only short natural
   numbers. #}
{% macro _has_literals(column, numbers) %}
    {{ return(winnow._is_numeric(column) and (column.kind != 'decimal' or winnow._digits_of(column.type) | sum <= 38
        or winnow._matched('(\\d{1,18},)+', numbers | join(',', attribute='plain') ~ ','))) }}
{% endmacro %}
