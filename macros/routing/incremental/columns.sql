{# dbt would leave a new column out, or cast values to the old type. A raw model gains the columns that a sender adds,
   or one file could stop the feed. Any other change stops the model. #}
{% macro _match_columns(plan) %}
    {% set sql, routed = winnow._dialect(), '(' ~ compiled_code ~ '\n) as routed' %}
    {% if not sql.describes_queries %}
        {% do winnow._in_transaction(sql.increments().temporary_table('winnow_columns',
            'select * from ' ~ routed ~ ' where false')) %}
    {% endif %}
    {% set stored, wanted = {}, {} %}
    {% set described = routed if sql.describes_queries else 'winnow_columns' %}
    {% for listed, source in [[stored, this | string], [wanted, described]] %}
        {% for column in sql.columns(source) %}
            {% do listed.update({column.name ~ ' ' ~ column.type: column}) %}
        {% endfor %}
    {% endfor %}
    {% set lacking, spare = wanted | reject('in', stored) | list, stored | reject('in', wanted) | list %}
    {% set added = wanted.items() | selectattr('0', 'in', lacking) | map('last') | list %}

    {% if plan.may_grow and model.config.on_schema_change != 'fail' and not spare
        and not added | rejectattr('type', 'eq', 'text') | list %}
        {% for column in added if winnow._adds_to_table() %}
            {% do winnow._in_transaction('alter table ' ~ this ~ ' add column ' ~ sql.quote(column.name) ~ ' text') %}
        {% endfor %}
    {% elif lacking or spare %}
        {% set changes = [lacking and 'lacks ' ~ lacking | join(', '), spare and 'still has ' ~ spare | join(', ')] %}
        {% do winnow._refuse(plan.where, 'the columns have changed. Its table ' ~ changes | select | join(', and ')
            ~ '. Rebuild it: dbt build --full-refresh --select ' ~ model.name ~ '+') %}
    {% endif %}
{% endmacro %}
