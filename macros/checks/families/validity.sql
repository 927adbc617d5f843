{% macro _check_in_range(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {{ return(winnow._failing_values(check, column, winnow._range_breaches(check, column))) }}
{% endmacro %}

{% macro _check_in_set(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {% set key = 'values' if check.args.forbidden is none else 'forbidden' %}
    {% if (check.args['values'] is none) == (check.args.forbidden is none) %}
        {% do winnow._refuse(check.where, 'give either `values` or `forbidden`.') %}
    {% endif %}
    {% set ignore_case = winnow._read_flag(check.args.ignore_case, check.where, 'ignore_case') %}
    {% set sample = winnow._read_list(check.args[key], check.where, key)[0] %}
    {% set kind = {'other': 'text', 'date': 'timestamp', 'instant': 'timestamp'}.get(column.kind, column.kind)
        or ('boolean' if sample is boolean else 'decimal' if sample is number else 'text' if sample is string or sample is none else 'timestamp') %}
    {% if ignore_case and kind != 'text' %}
        {% do winnow._refuse(check.where, "`ignore_case` applies to text, and '" ~ column.name ~ "' is not text. Remove it.") %}
    {% endif %}
    {% set members = winnow._read_constants(check.args[key], column.type if winnow._is_numeric(column) else 'double' if kind == 'decimal' else kind, check.where, key) %}
    {% if kind in ['bigint', 'decimal', 'double'] and not winnow._has_literals(column, members) %}
        {% set is_member = winnow._is_exact_member(column, members | map(attribute='shown') | list) %}
    {% elif column.kind is none and kind == 'text' and not ignore_case and winnow._are_all_numbers(members | map(attribute='value')) %}
        {# The column may hold numbers, to whose type the engine would round these texts. #}
        {% set is_member = winnow._case(
            [[winnow._dialect().is_text(column.sql), winnow._is_member(winnow._dialect().cast(column.sql, 'text'), members)]],
            winnow._is_exact_member(column, members | map(attribute='value') | list)) %}
    {% else %}
        {% set value = winnow._as_time(column, check.where) if kind == 'timestamp' else winnow._as_text(column) if column.kind == 'other' else winnow._as_written(column) %}
        {% set is_member = winnow._is_member(value, members, ignore_case) %}
    {% endif %}
    {{ return(winnow._failing_values(check, column, [winnow._set_breach(is_member, members, key == 'forbidden')])) }}
{% endmacro %}

{% macro _are_all_numbers(values) %}
    {% for value in values if not winnow._is_number(value) %}{{ return(false) }}{% endfor %}
    {{ return(true) }}
{% endmacro %}

{% macro _is_exact_member(column, numbers) %}
    {% set plain = [] %}
    {% for number in numbers %}{% do plain.append({'sql': "'" ~ winnow._exact_constant(number).plain ~ "'"}) %}{% endfor %}
    {{ return(winnow._is_member(winnow._exact_text(column), plain)) }}
{% endmacro %}

{# Whether SQL can write these numbers in the column's own type. If no decimal holds that type, only short natural numbers. #}
{% macro _has_literals(column, numbers) %}
    {{ return(winnow._is_numeric(column) and (column.kind != 'decimal' or winnow._digits_of(column.type) | sum <= 38
        or modules.re.fullmatch('(\\d{1,18},)+', numbers | join(',', attribute='plain') ~ ','))) }}
{% endmacro %}

{% macro _check_matches(check) %}
    {% set column, limits = winnow._arg_column(check, 'column_name'), winnow._read_text_limits(check.args, check.where) %}
    {% do winnow._refuse_if_unfailing(limits.pattern is none and not limits.min_length and limits.max_length is none, check,
        'any text fits', 'Give a `pattern`, `min_length` or `max_length`.') %}
    {{ return(winnow._failing_values(check, column, winnow._text_breaches(winnow._as_text(column), limits))) }}
{% endmacro %}

{% macro _check_converts(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {% do winnow._read_text(check.args.type, check.where, 'type', 'a contract type, such as bigint') %}
    {% set spelling, text = winnow._read_spelling(check.args, check.where), winnow._as_text(column) %}
    {% do winnow._refuse_if_unfailing(spelling.kind == 'text', check, 'everything converts to text', 'Give another `type`.') %}
    {% set is_present = 'not (' ~ winnow._is_missing(text, spelling) ~ ')' %}
    {% set breach = [winnow._convert(text, spelling) ~ ' is null\n    and ' ~ is_present, winnow._conversion_words(spelling)] %}
    {{ return(winnow._failing_rows(check, winnow._problem(column.name, [breach]), text, is_present)) }}
{% endmacro %}

{% macro _check_holds(check) %}
    {% set expression = winnow._arg_sql(check, 'expression') %}
    {% set when = none if check.args.when is none else winnow._arg_sql(check, 'when') %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem('', [winnow._rule_breach(expression, when)]),
        winnow._case([[winnow._user_sql(expression) ~ ' is null', "'NULL'"]], "'false'"),
        when and winnow._rule_applies(when),
    )) }}
{% endmacro %}

{% macro _check_aggregate_in_range(check) %}
    {% set expression, by = winnow._arg_sql(check, 'expression'), winnow._arg_by(check) %}
    {% set breaches = [['coalesce(_rows, 0) = 0', 'has no rows to measure'], ['_observed is null', 'is NULL']] %}
    {% set measure = winnow._aggregate(expression, check.table, by) %}
    {% set observed = dict(measure, sql='_observed') if winnow._is_numeric(measure) else winnow._typed(expression, '_observed', none) %}
    {{ return(winnow._failing_groups(
        by,
        {'measured': winnow._measure(by, [winnow._user_sql(expression) ~ ' as _observed', 'count(*) as _rows'], check.table)},
        winnow._problem(expression.split() | join(' '), breaches + winnow._range_breaches(check, observed)),
        ['_observed'],
        when_empty=true,
    )) }}
{% endmacro %}

{# Judges the values of one column, and leaves its NULLs to `complete`. #}
{% macro _failing_values(check, column, breaches) %}
    {% set problem = winnow._case([[column.sql ~ ' is null', 'null']] + winnow._breach_branches(column.name, breaches)) %}
    {{ return(winnow._failing_rows(check, problem, winnow._as_text(column), column.sql ~ ' is not null')) }}
{% endmacro %}

{# For a value that is not NULL. Where the column's type does not say what the bounds are, their form does. #}
{% macro _range_breaches(check, column) %}
    {% set given = ['min', 'max', 'above', 'below'] | select('in', check.args) | list %}
    {% set bounds = [] %}
    {% for key in given if check.args[key] is not none %}{% do bounds.append(check.args[key]) %}{% endfor %}
    {% do winnow._refuse_if_unfailing(not bounds, check, 'the range has no bound', 'Give one of: ' ~ given | join(', ') ~ '.') %}
    {% set kind = {'date': 'timestamp', 'instant': 'timestamp', 'other': 'text'}.get(column.kind, column.kind) %}
    {% if column.kind in ['text', none] %}
        {% set kind = 'timestamp' if winnow._is_time(bounds[0]) else 'double' if winnow._is_number(bounds[0]) else 'text' %}
    {% endif %}
    {% if kind in ['bigint', 'decimal', 'double'] %}{{ return(winnow._number_breaches(check, column)) }}{% endif %}

    {% set value = winnow._as_time(column, check.where) if kind == 'timestamp'
        else winnow._dialect().in_code_order(column.sql) if column.kind == 'text' else column.sql %}
    {% set breaches = [[value ~ ' is null', 'is not a time']] if kind == 'timestamp' and column.kind in ['text', none] else [] %}
    {{ return(breaches + winnow._bound_breaches(value, winnow._read_bounds(check.args, kind, check.where))) }}
{% endmacro %}

{% macro _number_breaches(check, column) %}
    {% set sql = winnow._dialect() %}
    {% set bounds = winnow._read_bounds(check.args, column.type if winnow._is_numeric(column) else 'double', check.where) %}
    {% set breaches = [[sql.is_nan(column.sql), 'is NaN']] if column.kind in ['double', none] else [] %}
    {% if winnow._has_literals(column, bounds.values()) %}{{ return(breaches + winnow._bound_breaches(winnow._as_written(column), bounds)) }}{% endif %}

    {% set text = winnow._as_text(column) if column.kind else sql.cast(column.sql, 'text') %}
    {% set is_number = winnow._spells_number(text) ~ ('' if column.kind else ' or ' ~ winnow._spells_nan_or_infinity(text)) %}
    {{ return(breaches + [['not (' ~ is_number ~ ')', 'is not a number']] + winnow._bound_breaches(winnow._number_text(column), bounds, true)) }}
{% endmacro %}
