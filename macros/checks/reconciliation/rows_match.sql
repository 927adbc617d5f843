{% test rows_match(model, to=none, to_where=none, key=none, columns=none, sample=none, tolerance=none) %}
    {{ return(winnow.run_check('rows_match', model, dict(
        to=to, to_where=to_where, key=key, columns=columns, sample=sample, tolerance=tolerance
    ), kwargs)) }}
{% endtest %}

{% macro rows_match_descriptor() %}
    {{ return({
        'family': 'reconciliation',
        'counts': 'keys',
        'query': winnow._check_rows_match,
        'reads': ['key', 'columns'],
        'subject': 'key',
        'grain': ['key'],
        'breakages': ['unmatched'],
    }) }}
{% endmacro %}

{% macro _check_rows_match(check) %}
    {% set other, to_where, tolerance = winnow._arg_table(check, 'to'), winnow._arg_to_where(check),
        winnow._arg_tolerance(check) %}
    {% do winnow._refuse_if_unfailing(other.sql == check.table.sql and not to_where, check,
        'the table is compared with itself', 'Name another in `to`.') %}
    {% set key, to_key = winnow._shared_columns(winnow._arg_columns(check, 'key'), other, check.where, 'key') %}
    {% set compared = winnow._compared_columns(check, other, key) %}
    {% set names = winnow._by_names(key) %}

    {% set here, there, values, unequal, numbers, differs, differences, observed, expected = [], [], [], [], {}, [], [],
        [], [] %}
    {% for given in compared %}
        {% set column, to_column = winnow._aligned(given, winnow._column_or_member(other, given.name, check.where),
            check.where) %}
        {% set mine, theirs = dict(column, sql='_here_' ~ loop.index), dict(to_column, sql='_there_' ~ loop.index) %}
        {% do here.extend([column.sql ~ ' as ' ~ mine.sql, 'null as ' ~ theirs.sql]) %}
        {% do there.extend(['null as ' ~ mine.sql, to_column.sql ~ ' as ' ~ theirs.sql]) %}
        {% for side in [mine, theirs] %}{% do values.append(winnow._extreme('max', side)) %}{% endfor %}

        {% set is_unequal, is_different = '_is_unequal_' ~ loop.index, '_differs_' ~ loop.index %}
        {% set is_tolerated = tolerance and (winnow._is_numeric(column) or column.get('is_spelled')) %}
        {% do unequal.append('not ' ~ winnow._are_same(mine, theirs, check.where) ~ ' as '
            ~ (is_unequal if is_tolerated else is_different)) %}
        {% if is_tolerated %}
            {% for side in [mine, theirs] %}
                {% do numbers.update({side.sql: {'column': side, 'is_needed': is_unequal}}) %}
            {% endfor %}
            {% do differs.append(is_unequal ~ ' and not ' ~ winnow._within_tolerance(mine.sql, theirs.sql, tolerance)
                ~ ' as ' ~ is_different) %}
        {% endif %}
        {% do differences.append(winnow._case([[is_different, winnow._literal(column.name)]])) %}
        {% do observed.append(winnow._case([['_rows > 0 and ' ~ is_different, winnow._named_value(mine)]])) %}
        {% do expected.append(winnow._case([['_to_rows > 0 and ' ~ is_different, winnow._named_value(theirs)]])) %}
    {% endfor %}

    {% set ctes = {'both_sides': winnow._union([
        winnow._select(winnow._by_selected(key) + ['1 as _is_here'] + here, check.table.sql),
        winnow._select(winnow._by_selected(to_key) + ['0 as _is_here'] + there, other.sql, [to_where]),
    ])} %}
    {% if check.args.sample is not none %}{% do ctes.update(winnow._sample_ctes(check, key)) %}{% endif %}
    {% do ctes.update(
        paired=winnow._regroup(names, ['sum(_is_here) as _rows', 'sum(1 - _is_here) as _to_rows'] + values,
            ctes | list | last),
        compared=winnow._select(['*'] + unequal, 'paired'),
    ) %}
    {% if numbers %}
        {% do ctes.update(winnow._tolerance_ctes(numbers, tolerance, 'compared')) %}
        {% do ctes.update(tolerated=winnow._select(['*'] + differs, 'in_parts')) %}
    {% endif %}
    {% do ctes.update(listed=winnow._select(['*', winnow._joined(differences, ', ') ~ ' as _fields'],
        ctes | list | last)) %}
    {{ return(dict(winnow._failing_groups(
        key, ctes,
        winnow._case(winnow._breach_branches('the key', [
            ['_rows = 0', 'is missing: it is only in ' ~ other.label],
            ['_to_rows = 0', 'is extra: it is not in ' ~ other.label],
            ['_rows > 1', 'repeats'],
            ['_to_rows > 1', 'repeats in ' ~ other.label],
        ]) + [['_fields is not null', "concat('the row differs in ', _fields)"]]),
        [
            winnow._joined(observed, ', ') ~ ' as _observed',
            winnow._joined(expected, ', ') ~ ' as _expected',
            '_rows',
            '_to_rows',
            winnow._tolerance_term(tolerance),
        ],
        streamed=[] if check.args.sample is none else ['both_sides'],
    ), sides_differ='_rows <> _to_rows or _observed is not null')) }}
{% endmacro %}

{# By default, every column of the other table: leaving out one that the tested table lacks would hide its loss. #}
{% macro _compared_columns(check, other, key) %}
    {% if check.args.columns is not none %}{{ return(winnow._arg_columns(check, 'columns')) }}{% endif %}
    {% set known = other.columns or check.table.columns %}
    {% do winnow._expect(known or not winnow._runs_sql(), check.where, 'columns', none,
        'the columns to compare, since both tables are ephemeral') %}
    {% set columns = [] %}
    {% for column in known or [] if not winnow._is_among(column, key) %}
        {% do columns.append(winnow._column_or_member(check.table, column.name, check.where,
            'List the ones to compare in `columns`. ')) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# The keys with the lowest hashes, from both sides, so that the pick is the same on every run. #}
{% macro _sample_ctes(check, key) %}
    {% set names, parts = winnow._by_names(key), [] %}
    {% for column in key if not column.get('is_hidden') %}
        {% do parts.append(winnow._as_text(dict(column, sql=names[loop.index0]))) %}
    {% endfor %}
    {{ return({
        'all_keys': winnow._regroup(names, [], 'both_sides'),
        'picked': winnow._select(names, 'all_keys', [
            'order by ' ~ winnow._dialect().digest(winnow._dialect().joined(parts, '|')) ~ ', ' ~ names | join(', '),
            'limit ' ~ winnow._read_count(check.args.sample, check.where, 'sample', 1),
        ]),
        'sampled': winnow._select(['both_sides.*'], 'both_sides',
            ['inner join picked ' ~ winnow._on_same(names, 'both_sides', 'picked')]),
    }) }}
{% endmacro %}
