{# Sums that are exact whatever their columns' types, and in any order of addition. Whole parts and fractions are added
   apart. A number with too many digits for that is outsized: a hash of it is added instead, so it must recur as it
   is. #}

{% macro _sum_limbs() %}
    {{ return(['whole', 'part', 'hash', 'outsized']) }}
{% endmacro %}

{# The type in which the sums of these columns are shown. #}
{% macro _shown_sum_type(columns) %}
    {% if columns | selectattr('kind', 'eq', 'double') | list %}{{ return('double') }}{% endif %}
    {% set scales = [] %}
    {% for column in columns %}
        {% do scales.append(winnow._digits_of(column.type)[1] if winnow._is_numeric(column) else 12) %}
    {% endfor %}
    {{ return('decimal(38,' ~ scales | max ~ ')') }}
{% endmacro %}

{# How to add up a column that is selected as `name`: {prepared, totals}. `prepared` are columns to work out for each
   row. `totals` are aggregates: the limbs, the sum to show, and how many values are numbers and how many are other
   text. #}
{% macro _summing(column, name, shown_type, digits) %}
    {% set room, scale = winnow._digits_of(column.type) if column.kind in ['bigint', 'decimal'] else [1, 0] %}
    {% set is_narrow_enough = column.kind in ['bigint', 'decimal', 'boolean'] and room + scale <= 26
        and [room, scale] | max <= digits %}
    {% set summing = winnow._summing_as_typed(name, column.kind, room, scale) if is_narrow_enough
        else winnow._summing_as_text(dict(column, sql=name), shown_type, digits) %}
    {% set types = {
        'whole': 'decimal(38,0)',
        'part': 'decimal(36,' ~ digits ~ ')',
        'hash': 'decimal(38,0)',
        'outsized': 'double',
        'shown': shown_type,
    } %}
    {% set totals = [] %}
    {% for key in winnow._sum_limbs() + ['shown', 'numbers', 'unread'] %}
        {% do totals.append(winnow._dialect().narrowed(summing.get(key, 'null'), types.get(key, 'bigint')) ~ ' as '
            ~ name ~ '_' ~ key) %}
    {% endfor %}
    {{ return({'prepared': summing.get('prepared', []), 'totals': totals}) }}
{% endmacro %}

{# Ten spare digits leave room for ten billion rows. #}
{% macro _summing_as_typed(name, kind, room, scale) %}
    {% set sql = winnow._dialect() %}
    {% set total = sql.cast('sum(' ~ winnow._cast_number(name, kind, 'decimal(' ~ (room + scale) ~ ',' ~ scale ~ ')')
        ~ ')', 'decimal(36,' ~ scale ~ ')') %}
    {{ return({
        'whole': 'floor(' ~ total ~ ')',
        'part': total ~ ' - floor(' ~ total ~ ')',
        'shown': total,
        'numbers': 'count(' ~ name ~ ')',
    }) }}
{% endmacro %}

{% macro _summing_as_text(column, shown_type, digits) %}
    {% set sql, plain, text = winnow._dialect(), column.sql ~ '_plain', winnow._as_text(column) %}
    {% set split = winnow._split_number(plain, digits) %}
    {# NaN and infinity are outsized too, where they can be floats. #}
    {% set otherwise = winnow._case([[winnow._spells_nan_or_infinity(text), text]]) if column.kind in ['double', none]
        else 'null' %}
    {% set hash = "concat('1', substr(" ~ sql.replace(sql.digest(plain), '[a-f]', '') ~ ', 1, 17))' %}
    {{ return({
        'prepared': [winnow._exact_text(column, otherwise) ~ ' as ' ~ plain],
        'whole': 'sum(' ~ split.whole ~ ')',
        'part': 'sum(' ~ split.part ~ ')',
        'hash': 'sum(' ~ winnow._case([['not ' ~ split.is_short, sql.try_cast(hash, 'decimal(18,0)')]]) ~ ')',
        'outsized': 'sum(' ~ winnow._case([['not ' ~ split.is_short, sql.try_cast(plain, 'double')]]) ~ ')',
        'shown': 'sum(' ~ sql.try_cast(plain, shown_type) ~ ')',
        'numbers': 'count(' ~ plain ~ ')',
        'unread': 'count(' ~ winnow._case([[plain ~ ' is null and not (' ~ winnow._is_missing(text) ~ ')', '1']]) ~ ')',
    }) }}
{% endmacro %}

{# Aggregates that add up the totals of `name` into `total`. `signs` are pairs of a condition and '' or '-'. #}
{% macro _added_limbs(name, total, signs) %}
    {% set added = [] %}
    {% for limb in winnow._sum_limbs() %}
        {% set branches = [] %}
        {% for condition, sign in signs %}{% do branches.append([condition, sign ~ name ~ '_' ~ limb]) %}{% endfor %}
        {% do added.append('coalesce(sum(' ~ winnow._case(branches) ~ '), 0) as ' ~ total ~ '_all_' ~ limb) %}
    {% endfor %}
    {{ return(added) }}
{% endmacro %}

{# An added total with its fractions carried over, in the columns that `_within_tolerance` reads. #}
{% macro _carried_limbs(total, digits) %}
    {% set sql, types = winnow._dialect(), winnow._split_types(digits) %}
    {% set part = sql.cast(total ~ '_all_part', 'decimal(36,' ~ digits ~ ')') %}
    {% set whole = total ~ '_all_whole + floor(' ~ part ~ ')' %}
    {{ return([
        whole ~ ' as ' ~ total ~ '_floor',
        winnow._case([[total ~ '_all_hash = 0', sql.narrowed(whole, types.whole)]]) ~ ' as ' ~ total ~ '_whole',
        sql.cast(part ~ ' - floor(' ~ part ~ ')', types.part) ~ ' as ' ~ total ~ '_part',
        sql.cast(whole, 'double') ~ ' + ' ~ sql.cast(part ~ ' - floor(' ~ part ~ ')', 'double') ~ ' + ' ~ total
            ~ '_all_outsized as ' ~ total ~ '_rough',
    ]) }}
{% endmacro %}

{# NaN and infinity agree with nothing. #}
{% macro _sums_agree(total, reference, tolerance) %}
    {% set equal = [] %}
    {% for limb in ['_floor', '_part', '_all_hash'] %}
        {% do equal.append(total ~ limb ~ ' = ' ~ reference ~ limb) %}
    {% endfor %}
    {% do equal.append(winnow._dialect().is_finite(total ~ '_rough')) %}
    {{ return('coalesce(' ~ equal | join(' and ') ~ ', false)'
        ~ ('\nor ' ~ winnow._within_tolerance(total, reference, tolerance) if tolerance else '')) }}
{% endmacro %}

{% macro _gap_as_double(total, reference) %}
    {% set gaps = [] %}
    {% for limb in ['_all_whole', '_all_part', '_all_outsized'] %}
        {% do gaps.append(winnow._dialect().cast(total ~ limb ~ ' - ' ~ reference ~ limb, 'double')) %}
    {% endfor %}
    {{ return(gaps | join(' + ')) }}
{% endmacro %}
