{# CTEs that end in `ranked`: the judged rows with their `_place` among those of one key, and the id
   that is `_kept`. Rows that are rejected already are ranked apart, so they never beat a good one. #}
{% macro _dedupe_ctes(dedupe, batching) %}
    {% set rows = 'batched' if batching else 'judged' %}
    {% set competes = '_reason is null' ~ (' and _batch_reason is null' if batching else '') %}
    {% set key, aliased, same_key, order = dedupe.key_sql, [], [], [] %}
    {% for column in key %}
        {% do aliased.append(column ~ ' as _key_' ~ loop.index) %}
        {% do same_key.append(winnow._dialect().same_key(rows ~ '.' ~ column, 'repeated_keys._key_' ~ loop.index)) %}
    {% endfor %}
    {% for name in dedupe.order_by + ['input_id'] %}
        {% do order.append((winnow._dialect().in_code_order if name in dedupe.texts
            else winnow._unchanged)(winnow._made(name)) ~ (' asc' if dedupe.keep == 'first' else ' desc')
                ~ ' nulls last') %}
    {% endfor %}
    {% set window = winnow._call('over ',
        [winnow._partition_by([competes] + key) ~ '\norder by ' ~ order | join(', ')]) %}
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

{% macro _verify_order(dedupe, raw) %}
    {% for name in dedupe.order_by if name in winnow._loader_names() and not winnow._may_have(raw, [name]) %}
        {% do winnow._refuse(dedupe.where, raw.label ~ " has no column '" ~ name
            ~ "'. Land the files with `winnow load`, which adds it, or order by a field.") %}
    {% endfor %}
    {% if dedupe.order_by[:1] in [[], ['input_id']] and winnow._has_hashed_ids(raw) %}
        {% do winnow._refuse(dedupe.where, 'the input_id of ' ~ raw.label ~ ' is made from its `key`, so it does not '
            ~ 'say which row came first. Give `order_by` a field, or _loaded_at with stage(loaded_at=).') %}
    {% endif %}
{% endmacro %}

{# Whether a row of typed fields is a deletion, or none if the contract knows none. #}
{% macro _deletion_of(contract) %}
    {% set written = contract.dedupe and contract.dedupe.delete_when %}
    {{ return('coalesce(' ~ winnow._user_sql(written) ~ ', false)' if written else none) }}
{% endmacro %}

{# When a field is not judged, or none if it always is. Senders leave most of a deletion empty. #}
{% macro _exemption(contract, field) %}
    {{ return(winnow._deletion_of(contract)
        if contract.dedupe and field.name not in contract.dedupe.key + contract.dedupe.order_by else none) }}
{% endmacro %}

{# In the reject_detail of every deletion. #}
{% macro _deletion_words() %}
    {{ return("'is a deletion'") }}
{% endmacro %}

{# Of a row of a classified table. A contract with no `delete_when` may use the reason for something else. #}
{% macro _is_deleted() %}
    {{ return("(reject_reason = 'DELETED' and reject_detail = " ~ winnow._deletion_words() ~ ')') }}
{% endmacro %}
