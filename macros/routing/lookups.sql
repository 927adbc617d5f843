{# Each reference as {key, table, pairs, at, ends}: the name of its field or its own column, the lookup, each field with
   the lookup's column, the field whose time matters, and the lookup's columns for its start and end. #}
{% macro _wanted_lookups(contract, lookups, raw, where) %}
    {% set references, wanted = [], [] %}
    {% for field in contract.fields if field.references and field.references.field %}
        {% do references.append({'column': field.name, 'where': field.where, 'lookup': field.references.lookup,
            'match': [[field.name, field.references.field]], 'at': none, 'valid': [], 'key': 'references.field'}) %}
    {% endfor %}
    {% for reference in references + contract.references if reference.lookup %}
        {% set table, pairs, ends = winnow._lookup_table(reference, lookups, raw, where), [], [] %}
        {% for name, column in (reference.match if table else []) %}
            {% do pairs.append([winnow._find_column(contract.fields, name),
                winnow._lookup_column(table, column, reference.where, reference.get('key') or 'match')]) %}
        {% endfor %}
        {% for name in (reference.valid if table else []) %}
            {% set column = winnow._lookup_column(table, name, reference.where, 'valid') %}
            {% do ends.append(column and {'column': column, 'time': winnow._as_time(column, reference.where)}) %}
        {% endfor %}
        {% do wanted.append({'key': reference.column, 'table': table, 'pairs': pairs, 'ends': ends,
            'at': reference.at and winnow._find_column(contract.fields, reference.at)}) %}
    {% endfor %}
    {{ return(wanted) }}
{% endmacro %}

{% macro _lookup_table(reference, lookups, raw, where) %}
    {% set name = reference.lookup %}
    {% if name not in lookups %}
        {% set close = winnow._nearest(name, lookups | list) %}
        {{ return(winnow._refuse(reference.where, "the lookup '" ~ name ~ "' was not passed. "
            ~ ("Did you mean '" ~ close ~ "'? " if close else '')
            ~ "In the model's SQL, give classify() lookups={'" ~ name ~ "': ref('" ~ name ~ "')}.")) }}
    {% elif not winnow._is_relation(lookups[name]) %}
        {{ return(winnow._expect(false, where, 'lookups.' ~ name, lookups[name],
            "ref('model') or source('source', 'table')")) }}
    {% endif %}
    {% set table = winnow._table(lookups[name], where, 'lookups.' ~ name) %}
    {% if winnow._is_built_from(table, raw) %}
        {% do winnow._refuse(reference.where,
            "the lookup '" ~ name ~ "' is built from the rows of the raw model " ~ raw.label
            ~ ', so it would know every value. Pass an independent table.') %}
    {% endif %}
    {{ return(table) }}
{% endmacro %}

{% macro _lookup_column(table, name, where, key) %}
    {{ return(winnow._column(table, name, where) if winnow._may_have(table, [name])
        else winnow._refuse(where, table.label ~ " has no column '" ~ name ~ "'. Name the lookup's column in `" ~ key
            ~ '`. ' ~ winnow._suggestion(name, table.columns | map(attribute='name') | list))) }}
{% endmacro %}

{# By the key of each: {name, sql, join, lacks}, a CTE of what the lookup knows in the fields' types, the join to it,
   and whether that found nothing. The join can neither repeat an input nor be spoiled by a NULL. #}
{% macro _lookups(wanted) %}
    {% set known = {} %}
    {% for lookup in wanted %}
        {% set name, same = 'lookup_' ~ loop.index, [] %}
        {% for field, column in lookup.pairs %}
            {% do same.append('converted.' ~ field.sql ~ ' = ' ~ name ~ '._known_' ~ loop.index) %}
        {% endfor %}
        {% set lacks = name ~ '._known_1 is null' %}
        {% if lookup.at %}
            {% set time = winnow._dialect().cast('converted.' ~ lookup.at.sql, 'timestamp') %}
            {% do same.extend([time ~ ' >= ' ~ name ~ '._first', time ~ ' <= ' ~ name ~ '._last']) %}
            {% set lacks = '(' ~ lacks ~ ' or coalesce(' ~ time ~ ' >= ' ~ name ~ '._reach, false))' %}
        {% endif %}
        {% do known.update({lookup.key: {
            'name': name,
            'sql': winnow._known_rows(lookup),
            'lacks': lacks,
            'join': 'left join ' ~ name ~ ' on ' ~ same | join('\n    and '),
        }}) %}
    {% endfor %}
    {{ return(known) }}
{% endmacro %}

{# A number is known only if the field's type holds that very number. #}
{% macro _known_rows(lookup) %}
    {% set spelled, typed, names, exact = [], [], [], [] %}
    {% for field, column in lookup.pairs %}
        {% set type, plain, known = field.spelling.type, '_plain_' ~ loop.index, '_known_' ~ loop.index %}
        {% set is_exact_already = (column.type == type and not column.is_narrow)
            or [column.kind, field.spelling.kind] | reject('in', ['bigint', 'decimal']) | list == [] %}
        {% if is_exact_already or not winnow._is_numeric(field.spelling) %}
            {% do spelled.append(winnow._as_type(column, type) ~ ' as ' ~ known) %}
        {% else %}
            {% do spelled.append(winnow._exact_text(column) ~ ' as ' ~ plain) %}
            {% do typed.append(winnow._as_type(winnow._typed(column.name, plain, 'text'), type) ~ ' as ' ~ known) %}
            {% if type == 'double' %}
                {% do exact.append(plain ~ ' = ' ~ winnow._exact_text(winnow._typed(column.name, known, type))) %}
            {% endif %}
        {% endif %}
        {% do names.append(known) %}
    {% endfor %}

    {# An end that cannot be read is not an open one. #}
    {% set readable = [] %}
    {% for end in lookup.ends %}
        {% do spelled.append(end.time ~ ' as ' ~ ['_start', '_end'][loop.index0]) %}
        {% do readable.append('(' ~ end.time ~ ' is not null or '
            ~ winnow._is_missing(winnow._as_text(end.column)) ~ ')') %}
    {% endfor %}
    {% set given = winnow._select(['distinct ' ~ spelled | join(',\n')], lookup.table.sql,
        [readable and 'where ' ~ readable | join('\nand ')]) %}
    {% if not typed and not lookup.at %}{{ return(given) }}{% endif %}
    {% set ctes = {'spelled': given} %}
    {% if typed %}{% do ctes.update(typed=winnow._select(['*'] + typed, 'spelled')) %}{% endif %}
    {% set rows, fitting = ctes | list | last, [exact and 'where ' ~ exact | join('\nand ')] %}
    {{ return(winnow._known_spans(ctes, names, rows, fitting) if lookup.at
        else winnow._query(ctes, winnow._select(['distinct ' ~ names | join(', ')], rows, fitting))) }}
{% endmacro %}

{# Periods may overlap, so a key's time is cut at each start into spans that do not, from `_first` to `_last`. Within
   one, the key is known before `_reach`: the latest end of all that have started, or NULL if one has none. #}
{% macro _known_spans(ctes, keys, rows, fitting) %}
    {% set sql, by_key = winnow._dialect(), winnow._partition_by(keys) %}
    {% set start = 'coalesce(_start, ' ~ sql.cast("'0001-01-01'", 'timestamp') ~ ')' %}
    {% set so_far = ' over (' ~ by_key ~ ' order by _first rows between unbounded preceding and current row)' %}
    {% set next = 'lag(_first, 1, null) over (' ~ by_key ~ ' order by _first desc)' %}
    {{ return(winnow._query(dict(
        ctes,
        starts=winnow._select(keys + [start ~ ' as _first', 'max(_end) as _end', 'count(*) - count(_end) as _open'],
            rows, fitting + ['group by ' ~ (keys + [start]) | join(', ')]),
        spans=winnow._select(keys + ['_first', next ~ ' as _next',
            winnow._case([['max(_open)' ~ so_far ~ ' = 0', 'max(_end)' ~ so_far]]) ~ ' as _reach'], 'starts'),
    ), winnow._select(keys + ['_first', '_reach', 'coalesce(' ~ sql.add_time('_next', -1, 'microsecond') ~ ', '
        ~ sql.cast("'9999-12-31 23:59:59.999999'", 'timestamp') ~ ') as _last'], 'spans'))) }}
{% endmacro %}

{# The CASE branch that gives a reference's words. A row whose matched fields are all NULL is exempt. #}
{% macro _reference_branch(reference, fields, lookup) %}
    {% set present, names = [], reference.match | map('first') | join(', ') %}
    {% for name, column in reference.match %}
        {% do present.append(winnow._find_column(fields, name).sql ~ ' is not null') %}
    {% endfor %}
    {{ return(winnow._breach_branches(names, [['(' ~ present | join(' or ') ~ ') and ' ~ lookup.lacks,
        ('is' if present | length == 1 else 'are') ~ ' not in ' ~ reference.lookup
            ~ (' at ' ~ reference.at if reference.at else '')]])[0]) }}
{% endmacro %}

{# The table that a raw model stages holds the same rows, so it counts too. #}
{% macro _is_built_from(table, raw) %}
    {% if not table.node or not raw.node %}{{ return(table.sql == raw.sql) }}{% endif %}
    {% set lineage = winnow._lineage_ids(table.node) %}
    {% if raw.node.unique_id in lineage %}{{ return(true) }}{% endif %}
    {% if not winnow._calls(raw.node, 'stage') or not raw.node.depends_on.nodes | select('in', lineage) | list %}
        {{ return(false) }}
    {% endif %}
    {% set staged = winnow._row_parents(raw.node,
        (raw.columns or []) | map(attribute='name') | reject('eq', 'input_id') | list) %}
    {{ return(staged | rejectattr('node.unique_id', 'in', lineage) | list == []) }}
{% endmacro %}
