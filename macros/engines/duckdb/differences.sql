{# The rows whose input_id is in `ids` or NULL, without reading the others, which an OR would do.
   The list makes the planner take the ids for few, so that it hashes them and not the table. #}
{% macro _duckdb_rows_with_ids(columns, table, ids) %}
    {{ return(winnow._union([
        winnow._select(columns, table, ['where input_id in (select unnest(list(input_id)) from ' ~ ids ~ ')']),
        winnow._select(columns, table, ['where input_id is null']),
    ])) }}
{% endmacro %}

{% macro _duckdb_is_among(columns, few) %}
    {% set key = 'hash(' ~ columns | join(', ') ~ ')' %}
    {{ return(key ~ ' in (select unnest(list(' ~ key ~ ')) from ' ~ few ~ ')') }}
{% endmacro %}

{% macro _duckdb_differing_ids(given, kept, columns) %}
    {% set digest, blocks = winnow._duckdb_digest(columns), [] %}
    {% for table in ['given', kept] %}
        {% do blocks.append(winnow._blocks_of('input_id', table, ['bit_xor(' ~ digest ~ ') as _digest'])) %}
    {% endfor %}
    {% set block = winnow._duckdb_block_and_bit('input_id')[0] %}

    {# The bits show which ids are on one side only. If their rows account for the difference between a block's
       two digests, its other rows are equal, and need not be read again. #}
    {{ return(winnow._query({
        'given': given,
        'blocks': winnow._union(blocks),
        'unequal': winnow._select(
            [
                '_block',
                'bit_or(_members) as _members',
                'bit_xor(_members) as _lone',
                'bit_xor(_digest) as _difference',
                'bool_or(_has_repeats) as _is_unclear',
            ],
            'blocks', ['group by _block', 'having _lone <> 0 or _difference <> 0 or _is_unclear']),
        'lone_ids': winnow._duckdb_ids_in('unequal', '_lone'),
        'lone_rows': winnow._duckdb_both_sides(kept, digest, 'lone_ids'),
        'accounted': winnow._select([block ~ ' as _block', 'bit_xor(_digest) as _account'], 'lone_rows',
            ['group by 1']),
        'unexplained': winnow._select(['_block', '_members'], 'unequal',
            ['left join accounted using (_block)', 'where _is_unclear or _difference <> coalesce(_account, 0)']),
        'doubtful_ids': winnow._duckdb_ids_in('unexplained', '_members'),
        'doubtful_rows': winnow._duckdb_both_sides(kept, digest, 'doubtful_ids'),
    }, winnow._union([
        winnow._select(['input_id', '_side = 2 as _is_gone'], 'lone_rows'),
        winnow._select(['input_id', 'false'], 'doubtful_rows',
            ['group by input_id', 'having count(*) > 2 or min(_digest) <> max(_digest)']),
    ]), ['given'])) }}
{% endmacro %}

{% macro _duckdb_ids_in(blocks, bits) %}
    {{ return(winnow._select(['_block * 64 + _step as input_id'], blocks,
        ['cross join ' ~ winnow._duckdb_series(64), 'where (' ~ bits ~ ' >> cast(_step as ubigint)) & 1 = 1'])) }}
{% endmacro %}

{% macro _duckdb_both_sides(kept, digest, ids) %}
    {% set sides = [] %}
    {% for table in ['given', kept] %}
        {% do sides.append(winnow._duckdb_rows_with_ids(['input_id', digest ~ ' as _digest', loop.index ~ ' as _side'],
            table, ids)) %}
    {% endfor %}
    {{ return(winnow._union(sides)) }}
{% endmacro %}

{# What `differing_ids` finds, at a tenth of the cost, if all that has happened is that higher ids arrived. Else
   none. #}
{% macro _duckdb_appended_ids(given, kept, columns) %}
    {% set summary = '[count(*), sum(' ~ winnow._duckdb_digest(columns) ~ ')]' %}
    {% set ctes = {
        'given': given, 'kept': winnow._select(['max(input_id) as _last', summary ~ ' as _summary'], kept),
    } %}
    {% set earlier = winnow._select([summary], 'given', ['where input_id <= (select _last from kept)']) %}
    {% set found = run_query(winnow._with_parents(winnow._query(ctes,
        winnow._select(['cast(_last as text)'], 'kept', ['where _summary = (' ~ earlier ~ ') and _last is not null']),
        ['given']), winnow._ephemeral_parents())) %}
    {{ return(winnow._query({'given': given},
        winnow._select(['input_id', 'false'], 'given', ['where input_id > ' ~ found[0][0]])) if found else none) }}
{% endmacro %}

{# Hashed twice, or the same change to two rows could cancel out. #}
{% macro _duckdb_digest(columns) %}
    {{ return('hash(hash(' ~ (['input_id'] + columns) | join(', ') ~ '))') }}
{% endmacro %}
