{# What `winnow init` needs to try a contract that no model has yet. A relation is SQL that can follow FROM. #}

{% macro _drafted_contract(written) %}
    {{ return(winnow._checked_contract(written, 'The contract')) }}
{% endmacro %}

{% macro _column_types(relation) %}
    {% set types = {} %}
    {% for column in winnow._dialect().columns(relation) %}{% do types.update({column.name: column.type}) %}{% endfor %}
    {{ return(types) }}
{% endmacro %}

{# By its name, SQL for each column as the text that `stage` makes of it. #}
{% macro _column_texts(relation) %}
    {% set texts = {} %}
    {% for name, type in winnow._column_types(relation).items() %}
        {% do texts.update({name: winnow._finished(winnow._as_text(winnow._typed(name, winnow._quote(name), type)))}) %}
    {% endfor %}
    {{ return(texts) }}
{% endmacro %}

{# The query that `classify` would give. `types` has the type of each of the relation's columns. #}
{% macro _drafted_judging(written, relation, types) %}
    {% set table, where = {'sql': relation, 'label': 'the source', 'node': none, 'columns': []}, 'The contract' %}
    {% for name, type in types.items() %}{% do table.columns.append({'name': name, 'type': type}) %}{% endfor %}
    {% set contract, texts, known = winnow._fitted_contract([written, where], table, {}, where) %}
    {% set judging = winnow._judging(contract, table, texts, known, none, none, where) %}
    {{ return(winnow._finished(winnow._judging_sql(judging))) }}
{% endmacro %}
