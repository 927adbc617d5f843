{# The clock and the periods are worked out here, so every engine gets the same plain timestamps. #}

{% macro _as_of(check) %}
    {% for key, value in [['as_of', check.args.as_of], ['winnow_as_of', var('winnow_as_of', none)]]
        if value is not none %}
        {{ return(winnow._read_time(value, check.where, key)) }}
    {% endfor %}
    {{ return(winnow._without_zone(modules.datetime.datetime.now(modules.pytz.utc))) }}
{% endmacro %}

{% macro _arg_microseconds(check, key) %}
    {% set parts = winnow._matched('([0-9]{1,9}(?:[.][0-9]+)?) *(millisecond|second|minute|hour|day|week)s?',
        check.args[key] | string | trim | lower) %}
    {% do winnow._expect(parts, check.where, key, check.args[key],
        "a duration such as '90 minutes' or '2 days', in milliseconds, seconds, minutes, hours, days or weeks") %}
    {% set unit = {'millisecond': 0.001, 'second': 1, 'minute': 60, 'hour': 3600, 'day': 86400, 'week': 604800} %}
    {% set seconds = unit[parts.group(2)] * parts.group(1) | float %}
    {% do winnow._expect(seconds <= 1000 * 366 * 86400, check.where, key, check.args[key], 'at most 1,000 years') %}
    {{ return((seconds * 1000000) | round | int) }}
{% endmacro %}

{% macro _arg_duration(check, key) %}
    {{ return(modules.datetime.timedelta(microseconds=winnow._arg_microseconds(check, key))) }}
{% endmacro %}

{% macro _arg_seconds(check, key) %}
    {{ return(winnow._double_literal(winnow._arg_microseconds(check, key) / 1000000)) }}
{% endmacro %}

{% macro _arg_period(check) %}
    {{ return(winnow._read_choice(check.args.period, check.where, 'period', ['hour', 'day', 'week', 'month'])) }}
{% endmacro %}

{% macro _limit_periods(count, where, key) %}
    {% if count > 100000 %}
        {% do winnow._refuse(where, '`' ~ key ~ '` asks for ' ~ count
            ~ ' periods, and the limit is 100,000. Ask for fewer, or use a longer `period`.') %}
    {% endif %}
    {{ return(count) }}
{% endmacro %}

{% macro _arg_period_count(check, key) %}
    {{ return(winnow._limit_periods(winnow._read_count(check.args[key], check.where, key, 1), check.where, key)) }}
{% endmacro %}

{# Periods are numbered from 1 January of the year 1, which is a Monday. #}
{% macro _period_number(moment, period) %}
    {% set days = (moment.date() - modules.datetime.date(1, 1, 1)).days %}
    {{ return({'hour': days * 24 + moment.hour, 'day': days, 'week': days // 7,
        'month': (moment.year - 1) * 12 + moment.month - 1}[period]) }}
{% endmacro %}

{# When that period begins, as SQL. #}
{% macro _period_start(number, period) %}
    {% set dates, number = modules.datetime, [number, 0] | max %}
    {{ return(winnow._time_literal(dates.datetime(number // 12 + 1, number % 12 + 1, 1) if period == 'month'
        else dates.datetime(1, 1, 1) + dates.timedelta(**{period ~ 's': number}))) }}
{% endmacro %}

{# The number of the last period that ended at or before as_of - settle. #}
{% macro _last_closed(check, period) %}
    {% set settle = modules.datetime.timedelta() if check.args.settle is none
        else winnow._arg_duration(check, 'settle') %}
    {{ return(winnow._period_number(winnow._as_of(check) - settle, period) - 1) }}
{% endmacro %}

{# A query of `_period`: the start of every `step`th period from `first` to `last`. #}
{% macro _periods_sql(first, last, period, step=1) %}
    {% set sql = winnow._dialect() %}
    {% set start = sql.add_time(winnow._period_start(first, period), '_step' ~ (' * ' ~ step if step > 1 else ''),
        period) %}
    {{ return(winnow._select([start ~ ' as _period'], sql.series((last - first) // step + 1))) }}
{% endmacro %}
