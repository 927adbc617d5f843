{# How far two numbers may be apart. #}

{% macro _arg_tolerance(check) %}
    {% if check.args.tolerance is none %}{{ return(none) }}{% endif %}
    {% set where = check.where ~ ', tolerance' %}
    {% set given = winnow._read_mapping(check.args.tolerance, ['absolute', 'relative', 'cause'], where) %}
    {% set tolerance = {'cause': winnow._read_text(given.cause, where, 'cause',
        "why the two may differ, such as 'float rounding'")} %}
    {% set words = [] %}
    {% for key in ['absolute', 'relative'] if given[key] is not none %}
        {% set number = winnow._read_size(given[key], where, key) %}
        {% do tolerance.update({key: winnow._exact_constant(number).plain}) %}
        {% do words.append(key ~ ' ' ~ number) %}
    {% endfor %}
    {% do winnow._expect(words, where, 'absolute', none, 'it, or `relative`, or both') %}
    {{ return(dict(tolerance, words=words | join(' or ') ~ ', because of ' ~ tolerance.cause)) }}
{% endmacro %}

{% macro _tolerance_term(tolerance) %}
    {{ return((winnow._literal(tolerance.words) if tolerance else "'none'") ~ ' as _tolerance') }}
{% endmacro %}

{# No decimal type holds both a long whole number and a long fraction, so arithmetic is done on the two apart. This is
   how many digits each may have. Multiplying by a relative tolerance takes the rest of a decimal's 38. #}
{% macro _exact_digits(tolerance) %}
    {{ return([[34 - (tolerance or {}).get('relative', '') | replace('.', '') | length, 12] | max, 26] | min) }}
{% endmacro %}

{# Text from `_exact_text` as {is_short, whole, part}. The last two are NULL if it has too many digits. #}
{% macro _split_number(plain, digits) %}
    {% set sql = winnow._dialect() %}
    {% set is_short = sql.matches(plain, '-?\\d{1,' ~ digits ~ '}(\\.\\d{1,' ~ digits ~ '})?') %}
    {% set types = winnow._split_types(digits) %}
    {{ return({
        'is_short': is_short,
        'whole': winnow._case([[is_short, sql.try_cast(sql.replace(plain, '\\..*', ''), types.whole)]]),
        'part': winnow._case([[
            is_short, sql.try_cast(sql.replace(plain, '\\d+(?:\\.(\\d+))?', '0.\\10'), types.part),
        ]]),
    }) }}
{% endmacro %}

{% macro _split_types(digits) %}
    {{ return({'whole': 'decimal(' ~ digits ~ ',0)', 'part': 'decimal(' ~ (digits + 1) ~ ',' ~ digits ~ ')'}) }}
{% endmacro %}

{# CTEs after `rows` that give the columns which `_within_tolerance` reads. `numbers` maps each name to {column,
   is_needed}. #}
{% macro _tolerance_ctes(numbers, tolerance, rows) %}
    {% set texts, parts = [], [] %}
    {% for name, number in numbers.items() %}
        {% set split = winnow._split_number(name ~ '_plain', winnow._exact_digits(tolerance)) %}
        {% do texts.append(winnow._case([[number.is_needed, winnow._exact_text(number.column, 'null')]]) ~ ' as ' ~ name
            ~ '_plain') %}
        {% do parts.extend([
            split.whole ~ ' as ' ~ name ~ '_whole',
            split.part ~ ' as ' ~ name ~ '_part',
            winnow._dialect().try_cast(name ~ '_plain', 'double') ~ ' as ' ~ name ~ '_rough',
        ]) %}
    {% endfor %}
    {{ return({'spelled': winnow._select(['*'] + texts, rows), 'in_parts': winnow._select(['*'] + parts, 'spelled')}
        if numbers else {}) }}
{% endmacro %}

{# Whether two numbers are near enough. Each is in the columns <name>_whole, <name>_part and <name>_rough. One with too
   many digits is judged as a double, and must be inside the bound by more than rounding could account for. #}
{% macro _within_tolerance(value, reference, tolerance) %}
    {% set sql, digits = winnow._dialect(), winnow._exact_digits(tolerance) %}
    {% set rough, rough_reference = value ~ '_rough', reference ~ '_rough' %}
    {% set gap = 'abs(' ~ rough ~ ' - ' ~ rough_reference ~ ') + 1e-15 * greatest(abs(' ~ rough ~ '), abs('
        ~ rough_reference ~ '))' %}
    {% set bounds = [] %}
    {% for key in ['absolute', 'relative'] if key in tolerance %}
        {% set allowed = winnow._double_literal(tolerance[key])
            ~ (' * abs(' ~ rough_reference ~ ')' if key == 'relative' else '') %}
        {% set exact = (winnow._relative_bound(tolerance.relative, reference, digits) if key == 'relative'
            else winnow._absolute_bound(tolerance.absolute, digits)) %}
        {% do bounds.append(winnow._call('coalesce', [
            exact and winnow._is_gap_within(value, reference, exact),
            sql.is_finite(rough_reference) ~ '\nand ' ~ gap ~ ' < ' ~ allowed,
            'false',
        ] | select | list)) %}
    {% endfor %}
    {{ return('(' ~ bounds | join('\nor ') ~ ')') }}
{% endmacro %}

{# A bound is {times, whole, part}: the gap, multiplied by `times`, may be `whole` + `part`. None if it has too many
   digits. #}
{% macro _absolute_bound(plain, digits) %}
    {% set sql, types = winnow._dialect(), winnow._split_types(digits) %}
    {% set whole, _, fraction = plain.partition('.') %}
    {% if [whole | length, fraction | length] | max > digits %}{{ return(none) }}{% endif %}
    {{ return({
        'times': '',
        'whole': sql.cast("'" ~ whole ~ "'", types.whole),
        'part': sql.cast("'0." ~ (fraction or 0) ~ "'", types.part),
    }) }}
{% endmacro %}

{% macro _relative_bound(plain, reference, digits) %}
    {% set sql, room = winnow._dialect(), plain | replace('.', '') | length %}
    {% if room + digits > 34 %}{{ return(none) }}{% endif %}
    {% set type = 'decimal(' ~ room ~ ',0)' %}
    {% set bound = {'times': sql.cast("'1" ~ '0' * plain.partition('.')[2] | length ~ "'", type) ~ ' * '} %}
    {% set is_negative = reference ~ '_whole < 0 or ' ~ reference ~ '_part < 0' %}
    {% for limb in ['whole', 'part'] %}
        {% set size = 'case when ' ~ is_negative ~ ' then -' ~ reference ~ '_' ~ limb ~ ' else ' ~ reference ~ '_'
            ~ limb ~ ' end' %}
        {% do bound.update({limb: sql.cast("'" ~ ((plain | replace('.', '')).lstrip('0') or 0) ~ "'", type) ~ ' * '
            ~ size}) %}
    {% endfor %}
    {{ return(bound) }}
{% endmacro %}

{# The left of each inequality is a whole number, so the floor on its right loses nothing. #}
{% macro _is_gap_within(value, reference, bound) %}
    {% set sides = [] %}
    {% for high, low in [[value, reference], [reference, value]] %}
        {% do sides.append(bound.times ~ '(' ~ high ~ '_whole - ' ~ low ~ '_whole) - ' ~ bound.whole
            ~ '\n    <= floor(' ~ bound.part ~ ' - ' ~ bound.times ~ '(' ~ high ~ '_part - ' ~ low ~ '_part))') %}
    {% endfor %}
    {{ return(sides | join('\nand ')) }}
{% endmacro %}
