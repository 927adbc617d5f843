{# A column, or else the member of a struct that the name leads to, such as address.city. A member also has `within`:
   the structs around it, from its column inwards, each as {name, sql, members, made_by}. #}
{% macro _column_or_member(table, name, where, mend='') %}
    {% set column = '.' in name and winnow._outer_column(table, name) %}
    {{ return(winnow._member_of(column, winnow._quote(column.name), name[column.name | length + 1:], [],
        table.label, where) if column else winnow._column(table, name, where, mend)) }}
{% endmacro %}

{# The column whose member a name stands for, or none. #}
{% macro _outer_column(table, name) %}
    {% if table.columns is not none %}
        {% set column = winnow._longest_start(table.columns, name) %}
        {{ return(column if column and column.name | lower != name | lower else none) }}
    {% endif %}
    {# The columns cannot be read, so this goes by what they are made from. #}
    {% set first, text = name.split('.')[0], winnow._names_behind(table.node) | lower if table.node else '' %}
    {% set is_member = not modules.re.search('["`\']' ~ winnow._escaped(name | lower) ~ '["`\']', text)
        and modules.re.search('(?<!\\w)' ~ winnow._escaped(first | lower) ~ '(?!\\w)', text) %}
    {{ return({'name': winnow._presumed_name(table, first), 'type': none} if first and is_member else none) }}
{% endmacro %}

{# The column with that very name, or else with the most of its parts. #}
{% macro _longest_start(columns, name) %}
    {% set parts = name.split('.') %}
    {% for count in range(parts | length) | reverse %}
        {% set column = winnow._find_column(columns, parts[:count + 1] | join('.')) %}
        {% if column %}{{ return(column) }}{% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# A node's code and its parents' columns, in quotes. A parent that cannot be read either adds its own. #}
{% macro _names_behind(node) %}
    {% set texts = [node.get('raw_code') or '', winnow._written_contract(node) | string] %}
    {% for parent in winnow._parents(node) %}
        {% set columns = winnow._node_columns(parent) %}
        {% do texts.append(winnow._names_behind(parent) if columns is none
            else '"' ~ columns | join('" "', attribute='name') ~ '"') %}
    {% endfor %}
    {{ return(texts | join(' ')) }}
{% endmacro %}

{% macro _member_of(outer, sql, rest, around, label, where) %}
    {% set struct, path = outer.get('struct'), (around + [outer]) | join('.', attribute='name') %}
    {% set members = struct.members(struct.source, outer.name) if struct and struct.members
        else none if struct or outer.type is none else [] %}
    {% set found = {'name': rest.split('.')[0], 'type': none} if members is none
        else winnow._longest_start(members, rest) %}
    {% if not found %}
        {% do winnow._refuse(where, label ~ " has no column '" ~ path ~ '.' ~ rest ~ "', and " ~ path
            ~ (" has no member '" ~ rest ~ "'. " ~ winnow._suggestion(rest, members | map(attribute='name') | list)
                if members else ' is not a struct. Name a column, or take the value out in a model.')) %}
    {% endif %}
    {% set own = winnow._dialect().member(sql, found.name) %}
    {% set within = around
        + [{'name': outer.name, 'sql': sql, 'members': members, 'made_by': struct and struct.made_by}] %}
    {% if found.name | length < rest | length %}
        {{ return(winnow._member_of(found, own, rest[found.name | length + 1:], within, label, where)) }}
    {% endif %}
    {{ return(dict(winnow._typed(path ~ '.' ~ found.name, own, found.type, found.get('is_narrow', false)),
        within=within)) }}
{% endmacro %}
