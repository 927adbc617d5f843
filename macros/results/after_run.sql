{# The on-run-end hook. It returns the statement that writes the history, since dbt reports an error in a hook's SQL
   and goes on, whereas an error in its Jinja would lose the run's results. Each macro costs some milliseconds on
   its first call, so none is called for nothing. #}
{% macro _after_run(results) %}
    {% if not execute or flags.WHICH not in ['run', 'build', 'test', 'retry'] %}{{ return('') }}{% endif %}
    {% set tests, built, own = [], [], [] %}
    {% for result in results if result.node.unique_id in graph.nodes %}
        {% set node = graph.nodes[result.node.unique_id] %}
        {% if node.resource_type == 'test' %}
            {% do tests.append([node, result]) %}
        {% elif node.resource_type == 'model' and result.status == 'success' %}
            {% do built.append(node) %}
        {% endif %}
        {% if node.resource_type != 'operation' and ' macro.winnow.' in ' ' ~ node.depends_on.macros | join(' ') %}{% do own.append(node) %}{% endif %}
    {% endfor %}

    {% set run = {'id': invocation_id, 'at': run_started_at.replace(tzinfo=none), 'as_of': var('winnow_as_of', none)} %}
    {% set outcomes = winnow._outcomes(tests) if tests else [] %}
    {% if own and outcomes %}{% do winnow._print_failures(outcomes) %}{% endif %}
    {# Without rows, a pass says nothing. #}
    {% if flags.EMPTY %}{{ return('') }}{% endif %}

    {% if outcomes %}{% do winnow._keep_last_run(run, outcomes) %}{% endif %}
    {% set flows = winnow._flows(built, 'error' in results | map(attribute='status')) if built else [] %}
    {% if flows %}{% do winnow._print_flows(flows) %}{% endif %}
    {% set is_recorded = own and var('winnow_history', false) | string | lower == 'true' %}
    {{ return(winnow._history_statement(run, outcomes, flows, own) if is_recorded else '') }}
{% endmacro %}

{# One {node, member, status, count, problem} for each test, or for each member of a suite that ran.
   `member` is the suite's stored row. #}
{% macro _outcomes(tests) %}
    {% set outcomes, stored = [], [] %}
    {% set header = winnow._member_labels() + ['status', 'failure_count', 'problem', 'place'] %}
    {% for node, result in tests %}
        {% set has_run = result.status in ['pass', 'warn', 'fail'] %}
        {% if has_run and 'macro.winnow.test_suite' in node.depends_on.macros %}
            {% do stored.append(winnow._select(header + [loop.index0 ~ ' as suite_place'], winnow._relation_of(node))) %}
        {% else %}
            {% do outcomes.append({
                'node': node, 'member': none, 'status': result.status.value, 'count': (result.failures or 0) if has_run else none,
                'problem': (result.message or '').split('> in macro')[0].split() | join(' ') | truncate(500) if result.status == 'error' else none,
            }) %}
        {% endif %}
    {% endfor %}
    {% for row in (run_query(winnow._finished(winnow._union(stored))).rows if stored else []) | sort(attribute='10,9') %}
        {% do outcomes.append({
            'node': tests[row['suite_place'] | int][0], 'member': dict(zip(header, row)),
            'status': row['status'], 'count': row['failure_count'] | int, 'problem': row['problem'],
        }) %}
    {% endfor %}
    {{ return(outcomes) }}
{% endmacro %}

{# The checks that an outcome stands for: a suite that did not run has several. #}
{% macro _checks_with(outcome) %}
    {{ return([dict(outcome.member, suite=outcome.node.name, model=winnow._label(winnow._tested_node(outcome.node)))]
        if outcome.member else winnow._checks_of(outcome.node)) }}
{% endmacro %}

{# For `winnow report`. run_results.json lacks a suite's members, and almost any dbt command replaces it. #}
{% macro _keep_last_run(run, outcomes) %}
    {% set kept = [] %}
    {% for outcome in outcomes %}
        {% do kept.append([outcome.node.unique_id, outcome.member and outcome.member.name, outcome.status, outcome['count'], outcome.problem]) %}
    {% endfor %}
    {% do write(tojson({'run_id': run.id, 'run_at': run.at | string, 'as_of': run.as_of and run.as_of | string, 'target': target.name, 'outcomes': kept})) %}
{% endmacro %}
