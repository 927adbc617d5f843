{# Each strftime code as [its shape, its shape when a digit may touch it]. Without the padding,
   2026111 in %Y%m%d could be two different days. #}
{% macro _format_codes() %}
    {% set year = winnow._time_shapes().year %}
    {{ return({
        '%Y': [year, year],
        '%y': ['\\d\\d', '\\d\\d'],
        '%m': ['\\d\\d?', '\\d\\d'],
        '%d': ['\\d\\d?', '\\d\\d'],
        '%j': ['\\d{1,3}', '\\d{3}'],
        '%H': ['([01]?\\d|2[0-3])', '([01]\\d|2[0-3])'],
        '%I': ['(0?[1-9]|1[0-2])', '(0[1-9]|1[0-2])'],
        '%M': ['[0-5]\\d', '[0-5]\\d'],
        '%S': ['[0-5]\\d', '[0-5]\\d'],
        '%f': ['\\d{1,6}', '\\d{1,6}'],
        '%p': ['[AaPp][Mm]'],
        '%b': ['[A-Za-z]{3}'],
        '%B': ['[A-Za-z]{3,9}'],
        '%a': ['(?i:mon|tue|wed|thu|fri|sat|sun)'],
        '%A': ['(?i:(mon|tues|wednes|thurs|fri|satur|sun)day)'],
        '%z': ['(Z|' ~ winnow._time_shapes().offset.lstrip(' ?') ~ ')'],
        '%%': ['%'],
    }) }}
{% endmacro %}

{# A format as a list of its codes and single characters. #}
{% macro _read_format(format, where) %}
    {% set spelled_out = {
        '%F': '%Y-%m-%d', '%T': '%H:%M:%S', '%R': '%H:%M', '%D': '%m/%d/%y', '%e': '%d', '%h': '%b',
    } %}
    {% set codes = winnow._format_codes() %}
    {% set parts = [] %}
    {% for written in modules.re.findall('(?s)%-?.?|.', format) %}
        {% set part = written | replace('%-', '%') %}
        {% do parts.extend(modules.re.findall('(?s)%.?|.', spelled_out.get(part, part))) %}
    {% endfor %}
    {% set used = parts | select('in', codes) | reject('eq', '%%') | list %}
    {% set place = where ~ ", format '" ~ format ~ "'" %}
    {% for part in parts if part.startswith('%') and part not in codes %}
        {% do winnow._refuse(place, '`formats` does not take ' ~ part ~ '. Use: ' ~ codes | join(' ') ~ '.') %}
    {% endfor %}
    {% for group in [['%Y', '%y'], ['%m', '%b', '%B', '%j'], ['%d', '%j'], ['%H', '%I'], ['%M'], ['%S'], ['%f'], ['%z']]
        if used | select('in', group) | list | length > 1 %}
        {% do winnow._refuse(place, 'one part of the time is read twice. In `formats`, keep one of ' ~ group | join(' ')
            ~ '. Minutes are %M and the month is %m.') %}
    {% endfor %}
    {% if '%Y' not in used and '%y' not in used %}
        {% do winnow._refuse(place, 'it has no year. Write `formats` in strftime codes, such as %d/%m/%Y.') %}
    {% elif ('%d' in used or '%M' in used) and not used | select('in', ['%m', '%b', '%B', '%j']) | list %}
        {% do winnow._refuse(place, 'it has no month. In `formats` the month is %m, and %M is minutes.') %}
    {% elif ('%I' in used) != ('%p' in used) %}
        {% do winnow._refuse(place, 'a 12-hour time needs both %I and %p. Add the other to `formats`, or use %H.') %}
    {% elif '%z' in used and parts[-1] != '%z' %}
        {% do winnow._refuse(place, '%z is read only at the end. Move it there in `formats`.') %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}

{% macro _format_shapes(parts) %}
    {% set codes = winnow._format_codes() %}
    {% set shapes = [] %}
    {% for part in parts %}
        {% set touches = codes.get(loop.previtem or '', []) | length == 2
            or codes.get(loop.nextitem or '', []) | length == 2 %}
        {% do shapes.append(codes[part][-1 if touches else 0] if part in codes else winnow._escaped(part)) %}
    {% endfor %}
    {{ return(shapes) }}
{% endmacro %}

{# The [condition, value] that reads trimmed text in one format. #}
{% macro _format_branch(trimmed, parts, kind) %}
    {% set sql = winnow._dialect() %}
    {% set value = sql.parse_time(trimmed, parts | join) %}
    {% set local = sql.parse_time(sql.replace(trimmed, ' *' ~ winnow._format_codes()['%z'][0] ~ '$', ''),
        (parts[:-1] | join).rstrip(' '))
        if parts[-1] == '%z' else value %}

    {# Text of the right shape may be no real day in this format, and a real one in the next. #}
    {% set conditions = [sql.matches(trimmed, winnow._format_shapes(parts) | join), winnow._has_common_year(value)] %}
    {% if '%a' in parts or '%A' in parts %}
        {% do conditions.append('lower(' ~ trimmed ~ ") like concat('%', " ~ sql.weekday(local) ~ ", '%')") %}
    {% endif %}
    {% if kind == 'date' and parts | select('in', ['%H', '%I', '%M', '%S', '%f', '%z']) | list %}
        {% do conditions.append(value ~ ' = ' ~ sql.cast(local, 'date')) %}
    {% endif %}
    {{ return([conditions | join('\n    and '), sql.cast(value, 'date') if kind == 'date' else value]) }}
{% endmacro %}
