{% macro list_checks(model=none, owner=none) %}
    {% do winnow._read_mapping(kwargs, ['model', 'owner'], 'list_checks', 'argument') %}
    {% set rows = [] %}
    {% for node in graph.nodes.values() if winnow._test_of(node) %}
        {% set test, tested = winnow._test_of(node), winnow._tested_node(node) %}
        {% set given = dict(node.test_metadata.kwargs) %}
        {% do given.pop('model') %}
        {% set checks = winnow._suite_members(node, given.get('checks'), 'suite on ' ~ tested.name) if test == 'suite'
            else [winnow._described(node, winnow._request(test, given, node.column_name))] %}
        {% for check in checks if model in [none, tested.name] and owner in [none, check.owner] %}
            {% do rows.append([tested.name, check.test, check.family, check.grain, check.severity, check.owner or '(none)',
                check.name ~ (' (in ' ~ node.alias ~ ')' if test == 'suite' else '')]) %}
        {% endfor %}
    {% endfor %}
    {% do print(winnow._text_table(['model', 'test', 'family', 'grain', 'severity', 'owner', 'name'], rows | sort(attribute='0,2,6')) if rows else 'No winnow checks match.') %}
{% endmacro %}
