{% test no_orphans(model, columns=none, to=none, fields=none, to_where=none, max_share=none) %}
    {{ return(winnow.run_check('no_orphans', model, dict(
        columns=columns, to=to, fields=fields, to_where=to_where, max_share=max_share
    ), kwargs)) }}
{% endtest %}

{% macro no_orphans_descriptor() %}
    {{ return({
        'family': 'referential',
        'counts': 'rows',
        'query': winnow._check_no_orphans,
        'reads': ['columns'],
        'subject': 'columns',
        'breakages': ['orphan'],
    }) }}
{% endmacro %}

{% macro _check_no_orphans(check) %}
    {% set parent, to_where = winnow._arg_table(check, 'to'), winnow._arg_to_where(check) %}
    {% set columns = winnow._columns(check.table, check.args.columns, check.where, 'columns') %}
    {% set fields = winnow._columns(parent, check.args.columns if check.args.fields is none else check.args.fields,
        check.where, 'fields') %}
    {% do winnow._expect(fields | length == columns | length, check.where, 'fields', check.args.fields,
        'one for each of `columns`, in the same order') %}
    {% do winnow._refuse_if_unfailing(parent.sql == check.table.sql and fields == columns and not to_where, check,
        'each row is its own parent', 'Name another table in `to`, or other `fields`.') %}

    {% set key, parent_key = winnow._all_aligned(columns, fields, check.where) %}
    {% set equal = [] %}
    {% for part in key %}{% do equal.append(part.sql ~ ' = parent_keys._by_' ~ loop.index) %}{% endfor %}
    {% set has_key = 'not (' ~ winnow._null_tests(columns) | join(' and ') ~ ')' %}
    {{ return(dict(winnow._failing_rows(
        check,
        winnow._problem(columns | join(', ', attribute='name'),
            [[
                'not _has_parent and ' ~ has_key,
                'is not in ' ~ parent.label ~ '.' ~ fields | join(', ', attribute='name'),
            ]]),
        winnow._named_values(columns),
        has_key,
        ctes={
            'parent_keys': winnow._measure(parent_key, [], parent, to_where),
            'child_rows': winnow._select(['*'], check.table.sql),
            'joined_rows': winnow._select(['parent_keys._by_1 is not null as _has_parent', 'child_rows.*'],
                'child_rows', ['left join parent_keys on ' ~ equal | join(' and ')]),
        },
    ), sides_differ='not (' ~ winnow._null_tests(columns) | join(' or ') ~ ')')) }}
{% endmacro %}
