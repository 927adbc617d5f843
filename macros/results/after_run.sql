{# The first on-run-end hook. It returns the statement that writes the history, since dbt reports an error in a hook's
   SQL and goes on, whereas an error in its Jinja would lose the run's results. Each macro costs some milliseconds on
   its first call, so none is called for nothing. #}
{% macro _after_run(results) %}
    {% if not execute or flags.WHICH not in ['run', 'build', 'test', 'retry', 'seed', 'snapshot'] %}
        {{ return('') }}
    {% endif %}
    {% set tests, built, own, shared = [], [], [], graph.get('winnow', {}) %}
    {% for result in results if result.node.unique_id in graph.nodes %}
        {% set id = result.node.unique_id %}
        {% set node = dict(graph.nodes[id], winnow=shared[id]) if id in shared else graph.nodes[id] %}
        {% if node.resource_type == 'test' %}
            {% do tests.append([node, result]) %}
        {% elif node.resource_type == 'model' and result.status == 'success' %}
            {% do built.append(node) %}
        {% endif %}
        {% if node.resource_type != 'operation'
            and ('winnow' in node or ' macro.winnow.' in ' ' ~ node.depends_on.macros | join(' ')
            or node.resource_type == 'test' and winnow._test_of(node)) %}
            {% do own.append(node) %}
        {% endif %}
    {% endfor %}

    {% set outcomes, builds = winnow._outcomes(tests) if tests else [], winnow._builds(results) %}
    {% set has_errors = 'error' in results | map(attribute='status') %}
    {% if own and not flags.EMPTY %}{% do winnow._print_held_batches(built, outcomes, has_errors) %}{% endif %}
    {% if own and outcomes %}{% do winnow._print_failures(outcomes) %}{% endif %}
    {% if own and winnow._dialect().is_preview %}
        {% do log('winnow: this engine is a preview, since winnow has not been run on one. To try it on yours: '
            ~ 'dbt run-operation winnow.self_test', info=true) %}
    {% endif %}
    {# Without rows, a pass says nothing. #}
    {% if flags.EMPTY %}{{ return('') }}{% endif %}

    {% if outcomes or builds | selectattr('kind', 'eq', 'unit_test') | list %}
        {% do winnow._keep_run(outcomes, builds) %}
    {% endif %}
    {% set flows = winnow._flows(built, has_errors) if built else [] %}
    {% if flows %}{% do winnow._print_flows(flows) %}{% endif %}
    {% for node in built if node.get('winnow', {}).get('stranded') %}{% do winnow._print_stranded(node) %}{% endfor %}
    {% set is_recorded = own and var('winnow_history', false) | string | lower == 'true' %}
    {{ return(winnow._history_statement(winnow._this_run(), outcomes, flows, builds, own) if is_recorded else '') }}
{% endmacro %}

{# The second hook. A hook can write one file, and a `dbt test` must not replace the record of the `dbt run` before
   it. #}
{% macro _after_builds(results) %}
    {% set builds = winnow._builds(results) if execute and flags.WHICH in ['run', 'build', 'retry', 'seed', 'snapshot']
        else [] %}
    {% if builds | rejectattr('kind', 'eq', 'unit_test') | list %}{% do winnow._keep_run([], builds) %}{% endif %}
    {{ return('') }}
{% endmacro %}

{% macro _this_run() %}
    {{ return({'id': invocation_id, 'at': winnow._without_zone(run_started_at), 'as_of': var('winnow_as_of', none)}) }}
{% endmacro %}

{# One {unique_id, kind, status, problem} for each model, seed, snapshot and unit test that was tried. #}
{% macro _builds(results) %}
    {% set builds = [] %}
    {% for result in results if result.node.resource_type in ['model', 'seed', 'snapshot', 'unit_test']
        and result.status != 'skipped' %}
        {% set is_sound = result.status in ['success', 'pass', 'no-op'] %}
        {% do builds.append({
            'unique_id': result.node.unique_id, 'kind': '' ~ result.node.resource_type,
            'status': 'pass' if is_sound else 'error', 'problem': none if is_sound else winnow._error_of(result),
        }) %}
    {% endfor %}
    {{ return(builds) }}
{% endmacro %}

{% macro _error_of(result) %}
    {% set message = modules.re.sub('\\x1b\\[[0-9;]*m', '', result.message or '').split('> in macro')[0].split()
        | join(' ') | truncate(500) %}
    {# A unit test is not in the graph, but its model is. #}
    {% set id = result.node.tested_node_unique_id or result.node.unique_id %}
    {{ return(winnow._without_values(message) if id in winnow._sensitive_names() else message) }}
{% endmacro %}

{# One {node, member, status, count, problem} for each test, or for each member of a suite that ran.
   `member` is the suite's stored row. #}
{% macro _outcomes(tests) %}
    {% set outcomes, stored = [], [] %}
    {% set header = winnow._member_labels() + ['status', 'failure_count', 'problem', 'place'] %}
    {% for node, result in tests %}
        {% set status = winnow._status_of(result, node) %}
        {% set has_run = status in ['pass', 'warn', 'fail'] %}
        {% if has_run and winnow._test_of(node) == 'suite' %}
            {% do stored.append(winnow._select(header + [loop.index0 ~ ' as suite_place'],
                winnow._relation_of(node))) %}
        {% else %}
            {% do outcomes.append({
                'node': node, 'member': none, 'status': status, 'count': (result.failures or 0) if has_run else none,
                'problem': winnow._error_of(result) if status == 'error'
                    else winnow._worst_failure(node, result) if has_run and result.failures else none,
            }) %}
        {% endif %}
    {% endfor %}
    {% for row in (run_query(winnow._finished(winnow._union(stored))).rows if stored else []) | sort(attribute='9')
        | sort(attribute='10') %}
        {# By place, since an engine may change the case of names. #}
        {% set node, member = tests[row[-1] | int][0], dict(zip(header, row)) %}
        {# A user's own check may put any value into its words. #}
        {% set is_hidden = member.problem and '.' in member.test and node.unique_id in winnow._sensitive_names() %}
        {% do outcomes.append({
            'node': node, 'member': member, 'status': member.status,
            'count': member.failure_count | int, 'problem': winnow._hidden() if is_hidden else member.problem,
        }) %}
    {% endfor %}
    {{ return(outcomes) }}
{% endmacro %}

{# dbt gives only a count, and whoever is on call needs more, such as the file. #}
{% macro _worst_failure(node, result) %}
    {% set told = node.get('winnow', {}).get('told') %}
    {# Fusion gives no compiled code, and so none of an ephemeral parent. #}
    {% set sql = told
        and (result.node.compiled_code or not winnow._is_ephemeral(winnow._tested_node(node)) and told.sql) %}
    {% if not sql %}{{ return(none) }}{% endif %}
    {% set rows = run_query('select ' ~ told.by ~ ' from (\n' ~ sql ~ '\n) as failures order by _observed desc, '
        ~ told.by ~ ' limit 1').rows %}
    {{ return(rows[0][0] if rows else none) }}
{% endmacro %}

{# The checks that an outcome stands for: a suite that did not run has several. #}
{% macro _checks_with(outcome) %}
    {{ return([dict(outcome.member, suite=outcome.node.name, model=winnow._label(winnow._tested_node(outcome.node)))]
        if outcome.member else winnow._checks_of(outcome.node)) }}
{% endmacro %}

{# For `winnow report`. run_results.json lacks a suite's members, and almost any dbt command replaces it. #}
{% macro _keep_run(outcomes, builds) %}
    {% set run, kept = winnow._this_run(), [] %}
    {% for outcome in outcomes %}
        {% do kept.append([
            outcome.node.unique_id,
            outcome.member and outcome.member.name,
            outcome.status,
            outcome['count'],
            outcome.problem,
        ]) %}
    {% endfor %}
    {% do write(tojson({
        'format': 1, 'run_id': run.id, 'run_at': run.at | string, 'as_of': run.as_of and run.as_of | string,
        'target': target.name, 'outcomes': kept, 'builds': builds,
    })) %}
{% endmacro %}
