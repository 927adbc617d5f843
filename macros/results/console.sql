{# The on-run-end hook. dbt reports a suite as one count, so this names the members behind it. #}
{% macro _print_suites(results) %}
    {% for result in results if execute and result.status in ['fail', 'warn'] %}
        {% set node = winnow._node(result.node.unique_id) %}
        {% if node and winnow._test_of(node) == 'suite' %}
            {% set header = ['status', 'name', 'failure_count', 'owner', 'problem'] %}
            {% set members = run_query(winnow._finished(winnow._select(header, winnow._relation_of(node), ["where status <> 'pass'", 'order by place']))) %}
            {% do log('Suite ' ~ winnow._printable(node.alias) ~ ' on ' ~ winnow._tested_node(node).name ~ ':\n'
                ~ winnow._indented(winnow._text_table(header, members.rows)), info=true) %}
        {% endif %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
