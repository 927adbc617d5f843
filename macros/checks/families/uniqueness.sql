{% macro _check_unique_key(check) %}
    {% set names = winnow._meta(check.table.node).get('grain') if check.args.columns is none else check.args.columns %}
    {% do winnow._expect(names is not none, check.where, 'columns', none, "the business key there, or in the model's `meta.grain`") %}
    {% set key = winnow._arg_columns(dict(check, args={'columns': names}), 'columns') %}
    {% set has_null = winnow._by_names(key) | join(' is null or ') ~ ' is null' %}
    {% set is_suspect = key | length == 1 and key[0].kind == 'bigint' and winnow._dialect().is_suspect(key[0].sql, [check.table.sql]) %}
    {{ return(winnow._failing_groups(
        key,
        {'counted': winnow._measure(key, ['count(*) as _rows'], check.table, is_suspect and 'where ' ~ is_suspect)},
        winnow._problem('the key', [[has_null, 'has a NULL part'], ['_rows > 1', 'is on more than 1 row']]),
        ['_rows as _observed'],
    )) }}
{% endmacro %}

{% macro _check_no_double_ingestion(check) %}
    {% set key, surrogate = winnow._arg_columns(check, 'columns'), winnow._arg_column(check, 'surrogate') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(surrogate, key), check, 'the `surrogate` is part of the key', 'Take it out of `columns`.') %}
    {% set each = dict(surrogate, sql='_surrogate') %}
    {{ return(winnow._failing_groups(
        key,
        {
            'pairs': winnow._select(['distinct ' ~ surrogate.sql ~ ' as _surrogate'] + winnow._by_selected(key), check.table.sql),
            'counted': winnow._regroup(winnow._by_names(key), ['count(*) as _observed',
                winnow._extreme('min', each, '_lowest'), winnow._extreme('max', each, '_highest')], 'pairs'),
        },
        winnow._problem('the key', [['_observed > 1', 'has more than 1 ' ~ surrogate.name]]),
        ['_observed', '_lowest', '_highest'],
    )) }}
{% endmacro %}

{% macro _check_no_retry_storm(check) %}
    {% set payload, time = winnow._arg_columns(check, 'columns'), winnow._arg_column(check, 'time') %}
    {% if winnow._is_among(time, payload) %}
        {% do winnow._refuse(check.where, 'the `time` is part of the payload, so no later retry could be seen. Take it out of `columns`.') %}
    {% endif %}
    {% set window = winnow._window(payload, '_time nulls last') %}
    {% set gap = winnow._dialect().seconds_between('_previous_time', '_time') %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem('the same payload', [
            ['_arrival > 1 and ' ~ gap ~ ' is null', 'came on another row, and ' ~ time.name ~ ' does not say when this one came'],
            [gap ~ ' <= ' ~ winnow._arg_seconds(check, 'within'), 'came at most ' ~ check.args.within ~ ' before'],
        ]),
        gap,
        ctes={
            'timed': winnow._select([winnow._as_time(time, check.where) ~ ' as _time', '*'], check.table.sql),
            'ordered': winnow._select(['row_number() ' ~ window ~ ' as _arrival', 'lag(_time) ' ~ window ~ ' as _previous_time', '*'], 'timed'),
        },
    )) }}
{% endmacro %}

{% macro _check_no_overlaps(check) %}
    {% set start, end = winnow._arg_column(check, 'start'), winnow._arg_column(check, 'end') %}
    {% do winnow._refuse_if_unfailing(winnow._is_among(start, [end]), check, '`start` and `end` are one column', 'Name two.') %}
    {% set ends = [] %}
    {% for column in [start, end] %}
        {# As text, 10 would sort before 9 and 2026-1-10 before 2026-1-9. #}
        {% set is_time = column.kind in ['text', 'date', 'timestamp', 'instant'] %}
        {% do ends.append(winnow._typed(column.name, winnow._as_time(column, check.where), 'timestamp') if is_time else column) %}
    {% endfor %}
    {% set earlier = winnow._window(winnow._arg_by(check), '_start nulls last, _end nulls last rows between unbounded preceding and 1 preceding') %}
    {{ return(winnow._failing_rows(
        check,
        winnow._problem(start.name, [
            ['_start is null', 'is NULL or cannot be read'],
            ['_earlier_open > 0', 'comes while an earlier row has no ' ~ end.name],
            [winnow._is_below(dict(ends[0], sql='_start'), dict(ends[1], sql='_earlier_end')), 'is before the ' ~ end.name ~ ' of an earlier row'],
        ]),
        winnow._as_text(start),
        ctes={
            'spans': winnow._select([ends[0].sql ~ ' as _start', ends[1].sql ~ ' as _end', '*'], check.table.sql),
            'ordered': winnow._select(['max(_end) ' ~ earlier ~ ' as _earlier_end', 'count(case when _end is null then 1 end) ' ~ earlier ~ ' as _earlier_open', '*'], 'spans'),
        },
    )) }}
{% endmacro %}

{% macro _window(by, order) %}
    {{ return('over (' ~ ('partition by ' ~ by | join(', ', attribute='sql') ~ ' ' if by else '') ~ 'order by ' ~ order ~ ')') }}
{% endmacro %}
