{% test before_cutoff(model, column_name=none, cutoff=none, as_of=none, max_share=none) %}
    {{ return(winnow.run_check('before_cutoff', model, dict(
        column_name=column_name, cutoff=cutoff, as_of=as_of, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro before_cutoff_descriptor() %}
    {{ return({
        'family': 'timeliness',
        'counts': 'rows',
        'query': winnow._check_before_cutoff,
        'reads': ['column_name'],
        'subject': 'column_name',
        'breakages': ['past_cutoff'],
    }) }}
{% endmacro %}

{% macro _check_before_cutoff(check) %}
    {% set column = winnow._arg_column(check, 'column_name') %}
    {% set time = winnow._as_time(column, check.where) %}
    {% set cutoff = winnow._as_of(check) if check.args.cutoff is none
        else winnow._read_time(check.args.cutoff, check.where, 'cutoff') %}
    {% set breaches = winnow._bound_breaches(time, winnow._read_bounds({'below': cutoff}, 'timestamp', check.where)) %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem(column.name,
            [[time ~ ' is null', 'is NULL or cannot be read'], [breaches[0][0], 'is not before ' ~ cutoff]]),
        winnow._as_text(column),
    )) }}
{% endmacro %}
