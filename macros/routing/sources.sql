{# Finds the raw columns that a field is read from. #}

{# A field's original text: that of the first of its columns that is not NULL or blank. #}
{% macro _source_text(table, field, where) %}
    {% set known, texts = winnow._raw_columns(table), [] %}
    {% for name in field.sources %}
        {% set found = known and (winnow._find_column(known, name) or winnow._alike_column(known, name, where)) %}
        {% if found %}
            {% do texts.append(winnow._as_text(winnow._typed(found.name, winnow._quote(found.name),
                table.columns and found.type, found.get('is_narrow', false)))) %}
        {% elif table.columns is none and (known is none or field.sources | length == 1) %}
            {% do texts.append(winnow._as_text(winnow._column(table, name, where))) %}
        {% endif %}
    {% endfor %}
    {% if field.sources and not texts %}
        {% do winnow._refuse(where, table.label ~ " has no column '" ~ field.sources | join("' or '")
            ~ "'. Name the raw column in `from`. "
            ~ winnow._suggestion(field.sources[0], known | map(attribute='name') | list)) %}
    {% endif %}
    {% if texts | length < 2 %}{{ return(texts[0] if texts else none) }}{% endif %}
    {% set branches = [] %}
    {% for text in texts %}{% do branches.append(['not (' ~ winnow._is_missing(text) ~ ')', text]) %}{% endfor %}
    {{ return(winnow._case(branches, 'coalesce(' ~ texts | join(', ') ~ ')')) }}
{% endmacro %}

{# An ephemeral model that does nothing but stage a table has that table's columns. #}
{% macro _raw_columns(table) %}
    {% if table.columns is not none %}{{ return(table.columns) }}{% endif %}
    {% if winnow._in_unit_test() %}
        {# A fixture has the columns of the real table. #}
        {{ return(winnow._readable_columns(winnow._relation_of(dict(winnow._this_node(), alias=table.label)))
            or none) }}
    {% endif %}
    {% set node = table.node %}
    {% set only_stages = node and winnow._is_ephemeral(node) and winnow._calls(node, 'stage')
        and not modules.re.sub('(?s)\\{\\{.*?\\}\\}|\\{#.*?#\\}|--[^\\n]*', '', node.raw_code) | trim %}
    {% set parents = winnow._parents(node) if only_stages else [] %}
    {{ return(winnow._node_columns(parents[0]) if parents | length == 1 else none) }}
{% endmacro %}

{# A name without what senders vary: letter case, and separators that are not between two digits. #}
{% macro _loose_name(name) %}
    {% set marked = modules.re.sub('(?<=[0-9])[\\s_.-]+(?=[0-9])', '\u0000', name | lower) %}
    {{ return(modules.re.sub('[\\s_.-]+', '', marked)) }}
{% endmacro %}

{% macro _alike_column(columns, name, where) %}
    {% set wanted, alike = winnow._loose_name(name), [] %}
    {% set own = ['input_id', winnow._id_marker()] + winnow._loader_names() %}
    {% for column in columns if wanted and name | lower not in own and column.name | lower not in own
        and winnow._loose_name(column.name) == wanted %}
        {% do alike.append(column) %}
    {% endfor %}
    {% if alike | length > 1 %}
        {% do winnow._refuse(where, "'" ~ name ~ "' could be the column '" ~ alike | join("' or '", attribute='name')
            ~ "'. Name one exactly in `from`, or list them there if each holds some of the rows.") %}
    {% endif %}
    {{ return(alike[0] if alike else none) }}
{% endmacro %}

{# The names that raw must have in some spelling. #}
{% macro _needed_sources(contract) %}
    {% set names = [] %}
    {% for field in contract.fields if field.sources | length == 1 %}{% do names.extend(field.sources) %}{% endfor %}
    {{ return(names) }}
{% endmacro %}
