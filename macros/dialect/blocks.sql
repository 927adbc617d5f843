{# Grouping by a whole number costs a hash table entry for each. Ids mostly come in runs, so 64 neighbours
   share one entry here, a bit each, and only the blocks that show a fault are looked at more closely.
   A dialect that uses this also has `block_and_bit`: a whole number's block, a number with just its bit set, and
   perhaps the type in which bits are counted. #}

{# A condition that is true at least where a whole number is NULL, repeats in one of the tables or is absent from one.
   A dialect's `is_suspect` may give none instead. #}
{% macro _is_in_suspect_block(id, tables) %}
    {% set sides = [] %}
    {% for table in tables %}{% do sides.append(winnow._blocks_of(id, table)) %}{% endfor %}
    {% set faults = ['where _has_repeats'] if tables | length == 1
        else ['group by _block',
            'having count(*) < ' ~ tables | length ~ ' or bool_or(_has_repeats) or min(_members) <> max(_members)'] %}
    {% set suspects = winnow._query({'blocks': winnow._union(sides)}, winnow._select(['_block'], 'blocks', faults)) %}
    {{ return(winnow._call(winnow._dialect().block_and_bit(id)[0] ~ ' in ', [suspects])) }}
{% endmacro %}

{# A query of each `_block`, the bits of its `_members`, whether it `_has_repeats` or NULLs, and any other
   `measures`. #}
{% macro _blocks_of(id, table, measures=[]) %}
    {% set block, bit, counted = (winnow._dialect().block_and_bit(id) + [none])[:3] %}
    {% set members = 'coalesce(bit_or(' ~ bit ~ '), 0)' %}
    {{ return(winnow._select([block ~ ' as _block', members ~ ' as _members',
        'count(*) > bit_count(' ~ ('cast(' ~ members ~ ' as ' ~ counted ~ ')' if counted else members)
            ~ ') as _has_repeats'] + measures,
        table, ['group by ' ~ block])) }}
{% endmacro %}
