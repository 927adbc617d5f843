{% test unique_key(model, columns=none) %}
    {{ return(winnow.run_check('unique_key', model, dict(columns=columns), kwargs)) }}
{% endtest %}

{% macro unique_key_descriptor() %}
    {{ return({
        'family': 'uniqueness',
        'counts': 'keys',
        'query': winnow._check_unique_key,
        'reads': ['columns'],
        'subject': 'columns',
        'grain': ['columns'],
        'breakages': ['repeated_key'],
    }) }}
{% endmacro %}

{% macro _check_unique_key(check) %}
    {% set names = winnow._meta(check.table.node).get('grain') if check.args.columns is none else check.args.columns %}
    {% do winnow._expect(names is not none, check.where, 'columns', none,
        "the business key there, or in the model's `meta.grain`") %}
    {% set key = winnow._arg_columns(dict(check, args={'columns': names}), 'columns') %}
    {% set has_null = winnow._by_names(key) | join(' is null or ') ~ ' is null' %}
    {% set is_suspect = key | length == 1 and key[0].kind == 'bigint'
        and winnow._dialect().is_suspect(key[0].sql, [check.table.sql]) %}
    {{ return(winnow._failing_groups(
        key,
        {'counted': winnow._measure(key, ['count(*) as _rows'], check.table, is_suspect and 'where ' ~ is_suspect)},
        winnow._problem('the key', [[has_null, 'has a NULL part'], ['_rows > 1', 'is on more than 1 row']]),
        ['_rows as _observed'],
    )) }}
{% endmacro %}
