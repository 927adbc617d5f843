{# For each field with `references`: {name, sql, value, join}, a CTE of the lookup's distinct values in the
   field's type. Joining to it can neither repeat an input nor be spoiled by a NULL. #}
{% macro _lookups(contract, lookups, raw, where) %}
    {% do winnow._expect(lookups is mapping and not winnow._is_relation(lookups), where, 'lookups', lookups | string,
        "{'customers': ref('customers')}") %}
    {% set known = {} %}
    {% for field in contract.fields if field.references %}
        {% set wanted = field.references.lookup %}
        {% if wanted not in lookups %}
            {% do winnow._refuse(field.where,
                "the lookup '" ~ wanted ~ "' was not passed. In the model's SQL, give classify() "
                ~ "lookups={'" ~ wanted ~ "': ref('" ~ wanted ~ "')}.") %}
        {% endif %}
        {% set table = winnow._table(lookups[wanted], where, 'lookups.' ~ wanted) %}
        {% if winnow._is_built_from(table, raw) %}
            {% do winnow._refuse(field.where,
                "the lookup '" ~ wanted ~ "' is built from the rows of the raw model " ~ raw.label
                ~ ', so it would know every value. Pass an independent table.') %}
        {% endif %}
        {% set column = winnow._column(table, field.references.field, field.where,
            "Name the lookup's column in `references.field`. ") %}
        {% set name = 'lookup_' ~ loop.index %}
        {% do known.update({field.name: {
            'name': name,
            'sql': winnow._known_values(column, field.spelling, table),
            'value': name ~ '._known',
            'join': 'left join ' ~ name ~ ' on converted.' ~ field.sql ~ ' = ' ~ name ~ '._known',
        }}) %}
    {% endfor %}
    {{ return(known) }}
{% endmacro %}

{# A number is known only if the field's type holds that very number. #}
{% macro _known_values(column, spelling, table) %}
    {% set is_exact_already = (column.type == spelling.type and not column.is_narrow)
        or [column.kind, spelling.kind] | reject('in', ['bigint', 'decimal']) | list == [] %}
    {% if is_exact_already or not winnow._is_numeric(spelling) %}
        {{ return(winnow._select(['distinct ' ~ winnow._as_type(column, spelling.type) ~ ' as _known'], table.sql)) }}
    {% endif %}
    {% set known = winnow._typed(column.name, '_known', spelling.type) %}
    {{ return(winnow._query({
        'spelled': winnow._select(['distinct ' ~ winnow._exact_text(column) ~ ' as _plain'], table.sql),
        'typed': winnow._select([winnow._as_type(winnow._typed(column.name, '_plain', 'text'), spelling.type)
            ~ ' as _known', '_plain'], 'spelled'),
    },
    winnow._select(['distinct _known'], 'typed',
        [spelling.kind == 'double' and 'where _plain = ' ~ winnow._exact_text(known)]))) }}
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
