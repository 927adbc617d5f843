{# The checks that a test node holds. It never raises, so a suite that cannot be read counts as one check.
   `given` is its arguments, if they have been rendered. #}
{% macro _checks_of(node, given=none) %}
    {% set test, arguments = winnow._test_of(node), dict(given or (node.get('test_metadata') or {}).get('kwargs') or {}) %}
    {% do arguments.pop('model', none) %}
    {% if test == 'suite' %}
        {% set members = winnow._members(node, arguments.get('checks')) %}
        {% if members and none not in members %}{{ return(members) }}{% endif %}
    {% elif test %}
        {{ return([winnow._described(node, winnow._request(test, arguments, node.column_name))]) }}
    {% endif %}
    {% set name = (node.get('test_metadata') or {}).get('name', 'singular') %}
    {% set family = {'not_null': 'completeness', 'unique': 'uniqueness', 'accepted_values': 'validity', 'relationships': 'referential'}.get(name, 'other') %}
    {{ return([winnow._described(node, {'test': name, 'arguments': {'key': name == 'unique' and arguments.get('column_name')}}, family)]) }}
{% endmacro %}

{# What is recorded of a check. #}
{% macro _described(node, request, family=none) %}
    {% set tested = winnow._tested_node(node) %}
    {{ return({
        'request': request,
        'model': winnow._label(tested) if tested else none,
        'suite': none,
        'name': node.name,
        'test': request.test,
        'family': family or winnow._families()[request.test],
        'grain': winnow._grain(request, tested),
        'severity': node.config.severity | lower,
        'owner': winnow._owner(node, tested),
    }) }}
{% endmacro %}

{% macro _owner(test, tested) %}
    {% set groups = graph.get('groups', {}).values() %}
    {% for owner in [winnow._meta(test).get('owner'), tested and winnow._meta(tested).get('owner')]
        + groups | selectattr('name', 'eq', test.config.get('group')) | map(attribute='owner') | list
        + groups | selectattr('name', 'eq', tested and tested.get('group')) | map(attribute='owner') | list
        if owner %}
        {% set name = winnow._owner_name(owner) %}
        {% if name %}{{ return(name) }}{% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# An owner is text, a list, or a mapping as in a dbt group. #}
{% macro _owner_name(owner) %}
    {{ return(winnow._listed((owner.get('name') or owner.get('email') if owner is mapping else owner) or '') | trim or none) }}
{% endmacro %}

{% macro _require_owner(owner, where) %}
    {% if not owner and var('winnow_require_owner', true) | string | lower != 'false' %}
        {% do winnow._refuse(where, 'the check has no owner, and a failure that is nobody\'s gets muted. Add this line to the test, or to its model or source:\n'
            ~ '    config: {meta: {owner: your-team}}\nThe var `winnow_require_owner: false` lifts this.') %}
    {% endif %}
{% endmacro %}

{% macro _grain(request, tested) %}
    {% set args = request.arguments %}
    {% set is_keyed = request.test in ['unique_key', 'no_double_ingestion', 'no_retry_storm'] %}
    {% set parts = [
        {'routed_once': 'input_id', 'reject_rate': 'batch', 'schema_matches': 'column'}.get(request.test),
        args.get('key') or (is_keyed and args.columns),
        args.get('by'),
        args.get('time', 'given') is not none and args.get('period'),
    ] | select | list %}
    {% set names = [] %}
    {% for part in parts or [tested and winnow._meta(tested).get('grain') or 'row'] %}{% do names.append(winnow._listed(part)) %}{% endfor %}
    {{ return(names | join(', ')) }}
{% endmacro %}

{% macro _listed(value) %}
    {{ return(value | join(', ') if value is sequence and value is not string else value | string) }}
{% endmacro %}

{# The generic test of this package that a node runs, or none. #}
{% macro _test_of(node) %}
    {% set name = (node.get('test_metadata') or {}).get('name') %}
    {{ return(name if name and winnow._calls(node, 'test_' ~ name) else none) }}
{% endmacro %}
