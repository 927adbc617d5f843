{% macro _postgres_increments() %}
    {{ return({
        'temporary_table': winnow._postgres_temporary_table,
        'fingerprint': winnow._postgres_fingerprint,
        'differing_ids': winnow._postgres_differing_ids,
        'rows_with_ids': winnow._postgres_rows_with_ids,
        'is_among': winnow._postgres_is_among,
    }) }}
{% endmacro %}

{% macro _postgres_temporary_table(name, query) %}
    {{ return('create temporary table ' ~ name ~ ' on commit drop as\n' ~ query) }}
{% endmacro %}

{# A row's text tells NULL from empty text, and shows where each value ends. #}
{% macro _postgres_fingerprint(columns) %}
    {{ return('hashtextextended(cast(row(' ~ (['input_id'] + columns) | join(', ') ~ ') as text), 0)') }}
{% endmacro %}

{% macro _postgres_differing_ids(given, kept, columns) %}
    {% set sides = [] %}
    {% for table in ['given', kept] %}
        {% do sides.append(winnow._select(
            ['input_id', winnow._postgres_fingerprint(columns) ~ ' as _digest', loop.index ~ ' as _side'], table)) %}
    {% endfor %}
    {{ return(winnow._query({'given': given, 'sides': winnow._union(sides)},
        winnow._select(['input_id', 'min(_side) = 2 as _is_gone'], 'sides', ['group by input_id',
            'having count(*) <> 2 or min(_side) = max(_side) or min(_digest) <> max(_digest)']))) }}
{% endmacro %}

{% macro _postgres_rows_with_ids(columns, table, ids) %}
    {{ return(winnow._union([
        winnow._select(columns, table, ['where input_id in (select input_id from ' ~ ids ~ ')']),
        winnow._select(columns, table, ['where input_id is null']),
    ])) }}
{% endmacro %}

{# Inside an array, NULL equals NULL. #}
{% macro _postgres_is_among(columns, few) %}
    {% set key = 'array[' ~ columns | join('], array[') ~ ']' %}
    {{ return('(' ~ key ~ ') in (select ' ~ key ~ ' from ' ~ few ~ ')') }}
{% endmacro %}
