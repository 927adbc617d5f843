{# A calendar is {period, zone, minute}. Days, weeks and months are counted on the zone's clocks. Those skip and repeat
   hours, so hours are counted in UTC, and the zone says only at which `minute` they begin. #}
{% macro _arg_calendar(check) %}
    {% set period = winnow._read_choice(check.args.period, check.where, 'period', ['hour', 'day', 'week', 'month']) %}
    {% set zone = none if check.args.timezone is none else winnow._read_zone(check.args.timezone, check.where) %}
    {% set minutes = [] %}
    {% for days in ([0, 120, 240] if zone and period == 'hour' else []) %}
        {% set moment = winnow._as_of(check) - modules.datetime.timedelta(days=days) %}
        {% do minutes.append((1440 - winnow._zone_minutes(moment, zone)) % 60) %}
    {% endfor %}
    {% if minutes | unique | list | length > 1 %}
        {% do winnow._refuse(check.where, 'the clocks of ' ~ zone
            ~ ' change by part of an hour. Remove `timezone`, or use a longer `period`.') %}
    {% endif %}
    {{ return({'period': period, 'zone': zone, 'minute': minutes[0] if minutes else 0}) }}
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

{# A column's time as the calendar counts it. A date is local already, and so is text that spells only a date. #}
{% macro _calendar_time(column, calendar, where) %}
    {% set time, is_hourly = winnow._as_time(column, where), calendar.period == 'hour' %}
    {% if calendar.zone and is_hourly and column.kind == 'date' %}
        {% do winnow._refuse(where, "the column '" ~ column.name
            ~ "' holds dates, which have no hours. Use a longer `period`.") %}
    {% endif %}
    {% if not calendar.zone or is_hourly or column.kind == 'date' %}{{ return(time) }}{% endif %}
    {% set local = winnow._dialect().to_local(time, calendar.zone) %}
    {{ return(local if column.kind in ['timestamp', 'instant']
        else winnow._case([[winnow._spells_no_hour(winnow._as_text(column)), time]], local)) }}
{% endmacro %}

{% macro _spells_no_hour(text) %}
    {{ return(winnow._dialect().matches(text, '[^:]*')) }}
{% endmacro %}

{% macro _arg_calendar_time(check, key, calendar) %}
    {{ return(winnow._calendar_time(winnow._arg_column(check, key), calendar, check.where)) }}
{% endmacro %}

{# When the period of such a time begins. #}
{% macro _period_of(time, calendar) %}
    {% set sql, minute = winnow._dialect(), calendar.minute %}
    {{ return(sql.add_time(sql.truncate(sql.add_time(time, -minute, 'minute'), 'hour'), minute, 'minute') if minute
        else sql.truncate(time, calendar.period)) }}
{% endmacro %}

{# The period of a UTC moment. They are numbered from 1 January of the year 1, which is a Monday. #}
{% macro _period_number(utc, calendar) %}
    {% set moment = utc if not calendar.zone else utc + modules.datetime.timedelta(
        minutes=-calendar.minute if calendar.period == 'hour' else winnow._zone_minutes(utc, calendar.zone)) %}
    {% set days = (moment.date() - modules.datetime.date(1, 1, 1)).days %}
    {{ return({'hour': days * 24 + moment.hour, 'day': days, 'week': days // 7,
        'month': (moment.year - 1) * 12 + moment.month - 1}[calendar.period]) }}
{% endmacro %}

{% macro _period_moment(number, calendar) %}
    {% set dates, number = modules.datetime, [number, 0] | max %}
    {{ return(dates.datetime(number // 12 + 1, number % 12 + 1, 1) if calendar.period == 'month'
        else dates.datetime(1, 1, 1, 0, calendar.minute) + dates.timedelta(**{calendar.period ~ 's': number})) }}
{% endmacro %}

{# When that period begins, as SQL. #}
{% macro _period_start(number, calendar) %}
    {{ return(winnow._time_literal(winnow._period_moment(number, calendar))) }}
{% endmacro %}

{# The number of the last period that ended at or before as_of - settle. #}
{% macro _last_closed(check, calendar) %}
    {% set settle = modules.datetime.timedelta() if check.args.settle is none
        else winnow._arg_duration(check, 'settle') %}
    {{ return(winnow._period_number(winnow._as_of(check) - settle, calendar) - 1) }}
{% endmacro %}

{# The number of the period at the same point of an earlier week, by the zone's clocks. Not for months. #}
{% macro _weeks_before(number, weeks, calendar) %}
    {% set earlier = number - weeks * {'hour': 168, 'day': 7, 'week': 1}[calendar.period] %}
    {% if not calendar.zone or calendar.period != 'hour' %}{{ return(earlier) }}{% endif %}
    {{ return(earlier + (winnow._zone_minutes(winnow._period_moment(number, calendar), calendar.zone)
        - winnow._zone_minutes(winnow._period_moment(earlier, calendar), calendar.zone)) // 60) }}
{% endmacro %}

{# A query of `_period`: the start of every `step`th period from `first` to `last`. #}
{% macro _periods_sql(first, last, calendar, step=1) %}
    {% set sql = winnow._dialect() %}
    {% set start = sql.add_time(winnow._period_start(first, calendar), '_step' ~ (' * ' ~ step if step > 1 else ''),
        calendar.period) %}
    {{ return(winnow._select([start ~ ' as _period'], sql.series((last - first) // step + 1))) }}
{% endmacro %}

{# The same, for a period and those at its point of the weeks before. #}
{% macro _weekly_periods_sql(last, weeks, calendar) %}
    {% if not calendar.zone or calendar.period != 'hour' %}
        {{ return(winnow._periods_sql(winnow._weeks_before(last, weeks, calendar), last, calendar,
            last - winnow._weeks_before(last, 1, calendar))) }}
    {% endif %}
    {% set starts = [] %}
    {% for week in range(weeks) %}
        {% do starts.append([winnow._period_start(winnow._weeks_before(last, week + 1, calendar), calendar)]) %}
    {% endfor %}
    {{ return(winnow._select(['_period'],
        winnow._dialect().constants([[winnow._period_start(last, calendar)]] + starts, ['_period']))) }}
{% endmacro %}
