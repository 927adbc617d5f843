{# What `describe` gives, for an engine that is asked while the check is compiled. `read` gives a table's columns as
   [name, type, family]. #}
{% macro _described_beforehand(table, where, engine, read) %}
    {% if winnow._is_ephemeral(table.node) %}
        {% do winnow._refuse(where, engine ~ ' cannot describe an ephemeral model. Build it as a view.') %}
    {% endif %}
    {% set names, rows = ['_name', '_type', '_family', '_position'], [] %}
    {% for column in (read(table.name) if table.columns else [['', '', '']]) %}
        {% do rows.append(winnow._literals(column) + [loop.index]) %}
    {% endfor %}
    {{ return(winnow._select(names, winnow._dialect().constants(rows, names), [not table.columns and 'where false'])) }}
{% endmacro %}
