{% test holds(model, expression=none, when=none, max_share=none) %}
    {{ return(winnow.run_check('holds', model, dict(expression=expression, when=when, max_share=max_share), kwargs)) }}
{% endtest %}

{% macro holds_descriptor() %}
    {{ return({
        'family': 'validity',
        'counts': 'rows',
        'query': winnow._check_holds,
        'reads': ['expression', 'when'],
        'subject': 'expression',
        'breakages': ['against_rule', 'any'],
    }) }}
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
