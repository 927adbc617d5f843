{% test in_set(model, column_name=none, values=none, forbidden=none, ignore_case=false, max_share=none) %}
    {{ return(winnow.run_check('in_set', model, dict(
        column_name=column_name, values=values, forbidden=forbidden, ignore_case=ignore_case, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro in_set_descriptor() %}
    {{ return({
        'family': 'validity',
        'counts': 'rows',
        'query': winnow._check_in_set,
        'reads': ['column_name'],
        'subject': 'column_name',
        'breakages': ['outside_set', 'any'],
    }) }}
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
        or ('boolean' if sample is boolean else 'decimal' if sample is number else 'text'
            if sample is string or sample is none else 'timestamp') %}
    {% if ignore_case and kind != 'text' %}
        {% do winnow._refuse(check.where,
            "`ignore_case` applies to text, and '" ~ column.name ~ "' is not text. Remove it.") %}
    {% endif %}
    {% set members = winnow._read_constants(check.args[key],
        column.type if winnow._is_numeric(column) else 'double' if kind == 'decimal' else kind, check.where, key) %}
    {% if kind in ['bigint', 'decimal', 'double'] and not winnow._has_literals(column, members) %}
        {% set is_member = winnow._is_exact_member(column, members | map(attribute='shown') | list) %}
    {% elif column.kind is none and kind == 'text' and not ignore_case
        and winnow._are_all_numbers(members | map(attribute='value')) %}
        {# The column may hold numbers, to whose type the engine would round these texts. #}
        {% set is_member = winnow._case(
            [[
                winnow._dialect().is_text(column.sql),
                winnow._is_member(winnow._dialect().cast(column.sql, 'text'), members),
            ]],
            winnow._is_exact_member(column, members | map(attribute='value') | list)) %}
    {% else %}
        {% set value = winnow._as_time(column, check.where) if kind == 'timestamp' else winnow._as_text(column)
            if column.kind == 'other' else winnow._as_written(column) %}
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
    {% for number in numbers %}
        {% do plain.append({'sql': "'" ~ winnow._exact_constant(number).plain ~ "'"}) %}
    {% endfor %}
    {{ return(winnow._is_member(winnow._exact_text(column), plain)) }}
{% endmacro %}
