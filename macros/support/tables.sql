{# A table is {sql, label, node, columns}: what follows FROM, its name for messages, its graph node
   and its columns. `columns` is none when they cannot be read, and `node` when there is none. #}

{% macro _is_relation(value) %}
    {{ return(value is mapping and value.get('metadata', {}).get('type', '').endswith('Relation')) }}
{% endmacro %}

{% macro _table(relation, where, key) %}
    {% do winnow._expect(winnow._is_relation(relation), where, key, relation,
        "ref('model') or source('source', 'table')") %}
    {# The self-test's tables are constants. #}
    {% if relation.get('metadata').get('table') %}{{ return(relation.get('metadata').table) }}{% endif %}
    {% set node = winnow._node_of(relation) %}
    {% set label = node.name if node else relation.identifier | replace('__dbt__cte__', '') %}
    {% set columns = winnow._readable_columns(relation) %}
    {{ return({'sql': winnow._rows_of(relation, columns), 'label': label, 'node': node, 'columns': columns}) }}
{% endmacro %}

{# What follows FROM for a relation, or for the text of a subquery. #}
{% macro _rows_of(relation, columns) %}
    {% set is_namesake = columns and relation is not string and winnow._dialect().tables_hide_columns
        and winnow._find_column(columns, relation.identifier) and (relation | string) == relation.render() %}
    {{ return(relation ~ (' as _rows_of_table' if is_namesake else '')) }}
{% endmacro %}

{# False under commands that only compile, when tables may not exist yet. #}
{% macro _runs_sql() %}
    {{ return(flags.WHICH in ['run', 'build', 'test', 'retry', 'run-operation'] and not winnow._in_unit_test()) }}
{% endmacro %}

{# `sql` is what reads the relation, if not its name. #}
{% macro _readable_columns(relation, sql=none) %}
    {% if relation.is_cte or flags.INTROSPECT is false %}{{ return(none) }}{% endif %}
    {# When SQL is really run, a missing table is the engine's error to give, and a source may be a file. #}
    {% if not winnow._runs_sql() and not load_relation(relation) %}{{ return(none) }}{% endif %}
    {% set dialect = winnow._dialect() %}
    {{ return(dialect.columns((relation if sql is none else sql) if dialect.describes_queries
        else relation.render())) }}
{% endmacro %}

{# The columns of a node that the running one has no ref() to. #}
{% macro _node_columns(node) %}
    {% set relation = winnow._relation_of(node) %}
    {{ return(none if winnow._is_ephemeral(node) or flags.INTROSPECT is false or not winnow._dialect().exists(relation)
        else winnow._readable_columns(relation)) }}
{% endmacro %}

{# A column is {name, sql, type, kind, is_narrow}. `kind` is the type without its precision, and both are none when
   unknown. A narrow double has four bytes. #}
{% macro _typed(name, sql, type, is_narrow=false) %}
    {{ return({
        'name': name, 'sql': sql, 'type': type, 'kind': type.split('(')[0] if type else none, 'is_narrow': is_narrow,
    }) }}
{% endmacro %}

{% macro _find_column(columns, name) %}
    {% for column in columns | selectattr('name', 'eq', name) | list + columns if column.name | lower == name | lower %}
        {{ return(column) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# Where the columns cannot be read, capitals are taken as meant, unless winnow made the columns. #}
{% macro _presumed_name(table, name) %}
    {{ return(winnow._in_own_case(name) if name == name | lower or winnow._is_routed(table.node or {}) else name) }}
{% endmacro %}

{% macro _is_routed(node) %}
    {{ return(winnow._calls(node, 'classify') or winnow._calls(node, 'accepted') or winnow._calls(node, 'rejected')) }}
{% endmacro %}

{# The column of that name, whatever its letter case. #}
{% macro _column(table, name, where, mend='') %}
    {% set found = {'name': winnow._presumed_name(table, name), 'type': none} if table.columns is none
        else winnow._find_column(table.columns, name) %}
    {% if not found %}
        {% do winnow._refuse(where, table.label ~ " has no column '" ~ name ~ "'. " ~ mend
            ~ winnow._suggestion(name, table.columns | map(attribute='name') | list)) %}
    {% endif %}
    {{ return(winnow._typed(found.name, winnow._quote(found.name), found.type, found.get('is_narrow', false))) }}
{% endmacro %}

{% macro _loader_names() %}
    {{ return(['_batch_id', '_file', '_row', '_loaded_at', '_raw_line']) }}
{% endmacro %}

{# Which of the loader's columns the table has. `names` are others that it is known to have. #}
{% macro _loader_columns(table, names=[]) %}
    {% if table.columns is none and table.node and winnow._is_ephemeral(table.node) %}
        {{ return(winnow._passed_on_loader_columns(table.node, names)) }}
    {% endif %}
    {{ return(winnow._seen_columns(table, winnow._loader_names())) }}
{% endmacro %}

{# Those of the lower-case `names` that the table can be seen to have. #}
{% macro _seen_columns(table, names) %}
    {% set columns = table.columns %}
    {% if columns is none and winnow._in_unit_test() %}
        {# A fixture has the columns of the real table, of which only the name is known here. #}
        {% set columns = winnow._readable_columns(winnow._relation_of(dict(winnow._this_node(), alias=table.label))) %}
    {% endif %}
    {{ return(names | select('in', (columns or []) | map(attribute='name') | map('lower') | list) | list) }}
{% endmacro %}

{# A table that no node builds, in the target's database. #}
{% macro _own_table(schema, name) %}
    {% set database = {'database': target.get('database')} if winnow._dialect().has_catalogs else {} %}
    {{ return(api.Relation.create(schema=schema, identifier=name, **database)) }}
{% endmacro %}
