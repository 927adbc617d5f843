{% test schema_matches(model, columns=none, ordered=false, allow_extra=false) %}
    {{ return(winnow.run_check('schema_matches', model, dict(
        columns=columns, ordered=ordered, allow_extra=allow_extra
    ), kwargs)) }}
{% endtest %}

{% macro schema_matches_descriptor() %}
    {{ return({
        'family': 'schema',
        'counts': 'columns',
        'query': winnow._check_schema_matches,
        'grain': ['column'],
        'needs_rows': false,
        'breakages': ['changed_columns'],
    }) }}
{% endmacro %}

{# The engine describes the table inside the query, which is the only way to see an ephemeral model's columns. #}
{% macro _check_schema_matches(check) %}
    {% set sql = winnow._dialect() %}
    {% set listed, names = [], [] %}
    {% for entry in winnow._read_list(check.args.columns, check.where, 'columns') %}
        {% set where = check.where ~ ', `columns` entry ' ~ loop.index %}
        {% set given = winnow._read_mapping({'name': entry} if entry is string else entry, ['name', 'type'], where) %}
        {% set name = winnow._read_text(given.name, where, 'name') %}
        {% set type = none if given.type is none else sql.type_name(winnow._read_text(given.type, where, 'type')) %}
        {% do winnow._expect(type or given.type is none, where, 'type', given.type,
            "a contract type, or one of the engine's own") %}
        {% do winnow._expect(name | lower not in names, where, 'name', name, 'each column once') %}
        {% do names.append(name | lower) %}
        {% do listed.append('select ' ~ winnow._literal(name) ~ ' as _name, '
            ~ (winnow._literal(type) if type else sql.cast('null', 'text'))
            ~ ' as _type, ' ~ loop.index ~ ' as _position') %}
    {% endfor %}

    {% set breaches = [
        ['_position is null', 'is missing'], ['_expected not in (_observed, _family)', 'has another type'],
    ] %}
    {% if not winnow._read_flag(check.args.allow_extra, check.where, 'allow_extra') %}
        {% do breaches.append(['_expected_position is null', 'is extra']) %}
    {% endif %}
    {% if winnow._read_flag(check.args.ordered, check.where, 'ordered') %}
        {% do breaches.append(['_position <> _expected_position', 'is at another position']) %}
    {% endif %}
    {{ return(winnow._failing_groups(
        [{'name': winnow._in_own_case('_column')}],
        {
            'listed': winnow._union(listed),
            'described': sql.describe(check.table, check.where),
            'paired': winnow._select([
                'coalesce(described._name, listed._name) as _by_1',
                'described._type as _observed', 'listed._type as _expected',
                'described._family', 'described._position', 'listed._position as _expected_position',
            ], 'described', ['full join listed on lower(described._name) = lower(listed._name)']),
        },
        winnow._problem('the column', breaches),
        ['_observed', '_expected', '_position', '_expected_position'],
    )) }}
{% endmacro %}
