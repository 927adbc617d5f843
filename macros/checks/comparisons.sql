{# Comparing the columns of two tables. #}

{# Both columns in one type, so that the engine neither rounds one nor reads it in the connection's zone.
   Beside a number, a column of unknown type may be text, unless the caller needs `numbers`. #}
{% macro _aligned(left, right, where, numbers=false) %}
    {% set kinds = [left.kind, right.kind] %}
    {% set typed = [left, right] | rejectattr('kind', 'in', ['text', 'other', none]) | first %}
    {% set is_time = typed and typed.kind in ['date', 'timestamp', 'instant'] %}
    {% set pair = [] %}
    {% for column in [left, right] %}
        {% if left.type == right.type %}
            {% do pair.append(column) %}
        {% elif 'text' in kinds or (none in kinds and typed and not is_time and not numbers) %}
            {% do pair.append(winnow._typed(column.name, winnow._printed_like(column, typed, is_time, where), 'text')) %}
        {% elif is_time %}
            {% do pair.append(winnow._typed(column.name, winnow._as_time(column, where), 'timestamp')) %}
        {% elif kinds | reject('in', ['bigint', 'decimal']) | list == [] %}
            {% set type = winnow._widest_number([left, right]) %}
            {% do pair.append(winnow._typed(column.name, winnow._dialect().cast(column.sql, type), type)) %}
        {% else %}
            {% do pair.append(column) %}
        {% endif %}
    {% endfor %}
    {{ return(pair) }}
{% endmacro %}

{# A column as the typed one would print it. Text that does not convert stays as it is, and so equals nothing. #}
{% macro _printed_like(column, typed, is_time, where) %}
    {% if not typed %}{{ return(winnow._as_text(column)) }}{% endif %}
    {% set printed = winnow._dialect().printed(winnow._as_time(column, where) if is_time else winnow._as_type(column, typed.type), 'timestamp' if is_time else typed.kind) %}
    {{ return(printed if column == typed else 'coalesce(' ~ printed ~ ', ' ~ winnow._as_text(column) ~ ')') }}
{% endmacro %}

{# Two lists of columns, aligned place by place. #}
{% macro _all_aligned(lefts, rights, where, numbers=false) %}
    {% set pairs = [] %}
    {% for left in lefts %}{% do pairs.append(winnow._aligned(left, rights[loop.index0], where, numbers)) %}{% endfor %}
    {{ return([pairs | map('first') | list, pairs | map('last') | list]) }}
{% endmacro %}

{# Columns of the tested table, aligned with those of the same names in the other. #}
{% macro _shared_columns(columns, other, where, key, numbers=false) %}
    {% set names = columns | map(attribute='name') | list %}
    {{ return(winnow._all_aligned(columns, winnow._columns(other, names, where, key) if names else [], where, numbers)) }}
{% endmacro %}

{# A type that holds the sums of all these columns. Left to itself, an engine may drop decimal places. #}
{% macro _widest_number(columns) %}
    {% if columns | selectattr('kind', 'eq', 'double') | list %}{{ return('double') }}{% endif %}
    {% set scales = [0] %}
    {% for column in columns if column.kind != 'bigint' %}
        {% do scales.append(winnow._read_type(column.type, column.name).scale if column.kind == 'decimal' else 12) %}
    {% endfor %}
    {{ return('decimal(38,' ~ scales | max ~ ')') }}
{% endmacro %}

{% macro _arg_tolerance(check) %}
    {% if check.args.tolerance is none %}{{ return(none) }}{% endif %}
    {% set where = check.where ~ ', tolerance' %}
    {% set given = winnow._read_mapping(check.args.tolerance, ['absolute', 'relative', 'cause'], where) %}
    {% set tolerance = {'cause': winnow._read_text(given.cause, where, 'cause', "why the two may differ, such as 'float rounding'")} %}
    {% set words = [] %}
    {% for key in ['absolute', 'relative'] if given[key] is not none %}
        {% do tolerance.update({key: winnow._read_size(given[key], where, key)}) %}
        {% do words.append(key ~ ' ' ~ tolerance[key]) %}
    {% endfor %}
    {% do winnow._expect(words, where, 'absolute', none, 'it, or `relative`, or both') %}
    {{ return(dict(tolerance, words=words | join(' or ') ~ ', because of ' ~ tolerance.cause)) }}
{% endmacro %}

{% macro _tolerance_term(tolerance) %}
    {{ return((winnow._literal(tolerance.words) if tolerance else "'none'") ~ ' as _tolerance') }}
{% endmacro %}

{# Whether two numbers are near enough. NULL when either is. #}
{% macro _within_tolerance(value, reference, tolerance) %}
    {# Unlike abs(), this cannot take an unsigned number below zero. #}
    {% set gap = 'case when ' ~ value ~ ' > ' ~ reference ~ ' then ' ~ value ~ ' - ' ~ reference ~ ' else ' ~ reference ~ ' - ' ~ value ~ ' end' %}
    {% set bounds = [] %}
    {% if 'absolute' in tolerance %}{% do bounds.append(gap ~ ' <= ' ~ tolerance.absolute) %}{% endif %}
    {% if 'relative' in tolerance %}{% do bounds.append(gap ~ ' <= ' ~ tolerance.relative ~ ' * abs(' ~ reference ~ ')') %}{% endif %}
    {{ return('(' ~ winnow._dialect().is_finite(reference) ~ ' and (' ~ bounds | join('\n    or ') ~ '))') }}
{% endmacro %}

{# Whether two measures fail to agree. NULL and NaN agree with nothing. #}
{% macro _disagree(value, reference, tolerance) %}
    {% set agree = [value ~ ' = ' ~ reference ~ ' and not ' ~ winnow._dialect().is_nan(value), tolerance and winnow._within_tolerance(value, reference, tolerance)] %}
    {{ return('not coalesce(' ~ agree | select | join('\n    or ') ~ ', false)') }}
{% endmacro %}
