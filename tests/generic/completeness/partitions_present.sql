{% test partitions_present(
    model, column_name=none, period='day', last=none, start=none, end=none, by=none, settle=none, as_of=none
) %}
    {{ return(winnow._check('partitions_present', model, dict(
        column_name=column_name, period=period, last=last, start=start, end=end, by=by, settle=settle, as_of=as_of
    ), kwargs)) }}
{% endtest %}
