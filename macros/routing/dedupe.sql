{# CTEs that end in `ranked`: the judged rows with their `_place` among those of one key, and the id
   that is `_kept`. Rows that are rejected already are ranked apart, so they never beat a good one. #}
{% macro _dedupe_ctes(dedupe, raw, batching) %}
    {% set rows = 'batched' if batching else 'judged' %}
    {% set competes = '_reason is null' ~ (' and _batch_reason is null' if batching else '') %}
    {% set key, aliased, same_key, order = dedupe.key_sql, [], [], [] %}
    {% for column in key %}
        {% do aliased.append(column ~ ' as _key_' ~ loop.index) %}
        {% do same_key.append(winnow._dialect().same_key(rows ~ '.' ~ column, 'repeated_keys._key_' ~ loop.index)) %}
    {% endfor %}
    {% for name in dedupe.order_by + ['input_id'] %}
        {% if name in winnow._loader_names() %}{% do winnow._column(raw, name, dedupe.where) %}{% endif %}
        {% do order.append((winnow._dialect().in_code_order if name in dedupe.texts
            else winnow._unchanged)(winnow._made(name)) ~ (' asc' if dedupe.keep == 'first' else ' desc')
                ~ ' nulls last') %}
    {% endfor %}
    {% set window = winnow._call('over ',
        ['partition by ' ~ competes ~ ', ' ~ key | join(', ') ~ '\norder by ' ~ order | join(', ')]) %}
    {% set same = same_key | join('\nand ') %}
    {# Not an inner join, across which a planner may try to move every field's conversion: minutes for 200 fields. #}
    {% set is_repeated = winnow._call('where exists ', [winnow._select(['1'], 'repeated_keys', ['where ' ~ same])]) %}

    {# Sorting every row would cost more than all the rest, so only the keys that repeat are sorted. #}
    {{ return({
        'repeated_keys': winnow._select(aliased + ['count(*) as _arrivals'], 'converted',
            ['group by ' ~ key | join(', '), 'having count(*) > 1']),
        'ranked': winnow._union([
            winnow._select([rows ~ '.*', '1 as _place', 'input_id as _kept'], rows,
                ['left join repeated_keys', winnow._indented('on ' ~ same), 'where repeated_keys._arrivals is null']),
            winnow._select([rows ~ '.*', 'row_number() ' ~ window ~ ' as _place',
                'first_value(input_id) ' ~ window ~ ' as _kept'], rows, [is_repeated]),
        ]),
    }) }}
{% endmacro %}
