{# Grouping by a whole number costs a hash table entry for each. Ids mostly come in runs, so 64 neighbours
   share one entry here, a bit each, and only the blocks that show a fault are looked at more closely.
   A dialect that uses this also has `block_and_bit`: a whole number's block, and a number with just its bit set. #}

{# A condition that is true at least where a whole number is NULL, repeats in one of the tables or is absent from one.
   A dialect's `is_suspect` may give none instead. #}
{% macro _is_in_suspect_block(id, tables) %}
    {% set blocks = winnow._query(winnow._suspect_blocks(id, tables), winnow._select(['_block'], 'suspect_blocks')) %}
    {{ return(winnow._call(winnow._dialect().block_and_bit(id)[0] ~ ' in ', [blocks])) }}
{% endmacro %}

{# CTEs that end in `suspect_blocks`: each `_block` and the `_members` that any table has in it.
   With `digest`, a block whose rows differ is suspect too. #}
{% macro _suspect_blocks(id, tables, digest=none) %}
    {% set block, bit = winnow._dialect().block_and_bit(id) %}
    {% set measures = [block ~ ' as _block', 'count(*) as _rows', 'coalesce(bit_or(' ~ bit ~ '), 0) as _members'] %}
    {% set has_repeats = '_rows > bit_count(_members)' %}
    {% set sides = [] %}
    {% for table in tables %}
        {% do sides.append(winnow._select(measures + (['bit_xor(' ~ digest ~ ') as _digest'] if digest else []), table, ['group by ' ~ block])) %}
    {% endfor %}
    {% set faults = ['count(*) < ' ~ tables | length, 'bool_or(' ~ has_repeats ~ ')', 'min(_members) <> max(_members)', digest and 'min(_digest) <> max(_digest)'] %}
    {{ return({
        'blocks': winnow._union(sides),
        'suspect_blocks': winnow._select(['_block', '_members'], 'blocks', ['where ' ~ has_repeats]) if tables | length == 1
            else winnow._select(['_block', 'bit_or(_members) as _members'], 'blocks', ['group by _block', 'having ' ~ faults | select | join(' or ')]),
    }) }}
{% endmacro %}
