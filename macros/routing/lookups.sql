{# For each field with `references`: {name, sql, value, join}, a CTE of the lookup's distinct values in the
   field's type. Joining to it can neither repeat an input nor be spoiled by a NULL. #}
{% macro _lookups(contract, lookups, raw, where) %}
    {% do winnow._expect(lookups is mapping and 'metadata' not in lookups, where, 'lookups', lookups | string, "{'customers': ref('customers')}") %}
    {% set known = {} %}
    {% for field in contract.fields if field.references %}
        {% set wanted = field.references.lookup %}
        {% if wanted not in lookups %}
            {% do winnow._refuse(field.where, "the lookup '" ~ wanted ~ "' was not passed. In the model's SQL, give classify() "
                ~ "lookups={'" ~ wanted ~ "': ref('" ~ wanted ~ "')}.") %}
        {% endif %}
        {% set table = winnow._table(lookups[wanted], where, 'lookups.' ~ wanted) %}
        {% if winnow._is_built_from(table, raw) %}
            {% do winnow._refuse(field.where, "the lookup '" ~ wanted ~ "' is built from the rows of the raw model " ~ raw.label
                ~ ', so it would know every value. Pass an independent table.') %}
        {% endif %}
        {% set column = winnow._column(table, field.references.field, field.where, "Name the lookup's column in `references.field`. ") %}
        {% set name = 'lookup_' ~ loop.index %}
        {% do known.update({field.name: {
            'name': name,
            'sql': winnow._select(['distinct ' ~ winnow._as_type(column, field.spelling.type) ~ ' as _known'], table.sql),
            'value': name ~ '._known',
            'join': 'left join ' ~ name ~ ' on converted.' ~ field.sql ~ ' = ' ~ name ~ '._known',
        }}) %}
    {% endfor %}
    {{ return(known) }}
{% endmacro %}

{# The table that a raw model stages holds the same rows, so it counts too. #}
{% macro _is_built_from(table, raw) %}
    {% if not table.node or not raw.node %}{{ return(table.sql == raw.sql) }}{% endif %}
    {% set same_rows = [raw.node] + (winnow._parents(raw.node) if winnow._calls(raw.node, 'stage') else []) %}
    {{ return(same_rows | selectattr('unique_id', 'in', winnow._lineage_ids(table.node)) | list | length > 0) }}
{% endmacro %}
