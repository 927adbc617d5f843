{% test no_double_ingestion(model, columns=none, surrogate=none) %}
    {{ return(winnow.run_check('no_double_ingestion', model, dict(columns=columns, surrogate=surrogate), kwargs)) }}
{% endtest %}

{% macro no_double_ingestion_descriptor() %}
    {{ return({
        'family': 'uniqueness',
        'counts': 'keys',
        'query': winnow._check_no_double_ingestion,
        'reads': ['columns', 'surrogate'],
        'subject': 'columns',
        'grain': ['columns'],
        'breakages': ['second_surrogate'],
    }) }}
{% endmacro %}

{% macro _check_no_double_ingestion(check) %}
    {% set key, surrogate = winnow._arg_columns(check, 'columns'), winnow._arg_column(check, 'surrogate') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(surrogate, key), check, 'the `surrogate` is part of the key',
        'Take it out of `columns`.') %}
    {% set each = dict(surrogate, sql='_surrogate') %}
    {{ return(winnow._failing_groups(
        key,
        {
            'pairs': winnow._select(['distinct ' ~ surrogate.sql ~ ' as _surrogate'] + winnow._by_selected(key),
                check.table.sql),
            'counted': winnow._regroup(winnow._by_names(key), ['count(*) as _observed',
                winnow._extreme('min', each, '_lowest'), winnow._extreme('max', each, '_highest')], 'pairs'),
        },
        winnow._problem('the key', [['_observed > 1', 'has more than 1 ' ~ surrogate.name]]),
        ['_observed', '_lowest', '_highest'],
    )) }}
{% endmacro %}
