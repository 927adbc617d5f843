{# What became of each node of a run. #}

{# Returns one {unique_id, kind, status, problem} for each model, seed, snapshot and unit test that was tried, and each
   hook that failed. Without rows, a success says nothing. dbt gives an ephemeral model no result, and names a failed
   one in the skips of its children, so those count as failed. #}
{% macro _builds(results) %}
    {%- set builds, sound = [], ['success', 'pass', 'no-op'] %}
    {%- for result in results if result.node.resource_type in ['model', 'seed', 'snapshot', 'unit_test', 'operation']
        and result.status != 'skipped' and not (flags.EMPTY and result.status in sound)
        or 'referenced ephemeral' in result.message | string %}
        {%- set is_sound = result.status in sound %}
        {%- do builds.append({
            'unique_id': result.node.unique_id, 'kind': '' ~ result.node.resource_type,
            'status': 'pass' if is_sound else 'error', 'problem': none if is_sound else winnow._error_of(result),
        }) %}
    {%- endfor %}
    {#- dbt passes no result at all if a failed hook skipped every node. #}
    {{- return([{'unique_id': 'on-run-start', 'status': 'error', 'problem': none}] if not results
        and winnow._map(selected_resources, winnow._node) | select
            | rejectattr('config.materialized', 'eq', 'ephemeral') | list else builds) }}
{%- endmacro %}

{# Returns a node's error in one line. Only winnow's own begins with "winnow: ", which the report relies on. #}
{% macro _error_of(result) %}
    {%- set refusal = winnow._run_state(result.node.unique_id).refusal %}
    {#- A unit test is not in the graph, but its model is. #}
    {%- if not refusal and (result.node.tested_node_unique_id or result.node.unique_id) in winnow._sensitive_names() %}
        {{- return(winnow._hidden_error()) }}
    {%- endif %}
    {%- set message = (refusal or modules.re.sub('\\x1b\\[[0-9;]*m', '', result.message or '')).split() | join(' ') %}
    {#- A refusal may suggest a command, whose vars may hold a secret. #}
    {{- return(modules.re.sub("--vars '('\\\\''|[^'])*'", '--vars %hidden%', message) | truncate(500)) }}
{%- endmacro %}

{# Returns one {node, member, status, count, problem} for each test, or for each member of a suite that ran. `member` is
   the suite's stored row. #}
{% macro _outcomes(tests) %}
    {%- set outcomes, stored = [], [] %}
    {%- set header = winnow._member_labels() + ['status', 'failure_count', 'problem', 'place'] %}
    {%- for node, result in tests %}
        {%- set status = winnow._status_of(result, node) %}
        {%- set has_run = status in ['pass', 'warn', 'fail'] %}
        {%- if has_run and winnow._test_of(node) == 'suite' %}
            {%- do stored.append('select ' ~ header | join(', ') ~ ', ' ~ loop.index0 ~ ' as suite_place from '
                ~ winnow._relation_of(node)) %}
        {%- else %}
            {%- do outcomes.append({
                'node': node, 'member': none, 'status': status, 'count': (result.failures or 0) if has_run else none,
                'problem': winnow._error_of(result) if status == 'error'
                    else winnow._failure_in_words(node, result) if has_run and result.failures else none,
            }) %}
        {%- endif %}
    {%- endfor %}
    {%- for row in (run_query(stored | join('\nunion all\n')).rows if stored else []) | sort(attribute='9')
        | sort(attribute='10') %}
        {#- By place, since an engine may change the case of names. #}
        {%- set node, result = tests[row[-1] | int] %}
        {%- set member = dict(zip(header, row)) %}
        {%- set problem = member.failure_count and winnow._diagnosis(node, result, member.place | int)
            or member.problem %}
        {#- A user's own check may put any value into its words. #}
        {%- set is_hidden = member.problem and '.' in member.test and node.unique_id in winnow._sensitive_names() %}
        {%- do outcomes.append({
            'node': node, 'member': member, 'status': member.status,
            'count': member.failure_count | int, 'problem': winnow._hidden() if is_hidden else problem,
        }) %}
    {%- endfor %}
    {{- return(outcomes) }}
{%- endmacro %}

{# dbt gives only a count, and whoever is on call needs more, such as the groups or the file. Fusion cannot tell one
   failure from SQL that was refused, which would be refused here too, and stop the hook. #}
{% macro _failure_in_words(node, result) %}
    {%- set summary, code = winnow._run_state(node.unique_id).summary, result.node.compiled_code %}
    {%- if not code and result.failures == 1 and (not summary or summary.wording.rank == '0') %}
        {{- return(none) }}
    {%- endif %}
    {{- return(run_query(winnow._restore_newlines(winnow._summary(summary.wording, '(\n' ~ (code or summary.sql)
        ~ '\n) as failures'))).rows[0][-1] if summary and winnow._can_ask_again(node, result)
        else winnow._diagnosis(node, result, 0)) }}
{%- endmacro %}

{% macro _diagnosis(node, result, place) %}
    {%- set query = winnow._run_state(node.unique_id).diagnoses.get(place) %}
    {{- return(run_query(winnow._with_parents(query, (result.node.extra_ctes or []) | join(',', attribute='sql')))
        .rows[0][0] if query and winnow._can_ask_again(node, result) else none) }}
{%- endmacro %}

{# Fusion gives no compiled code, and so none of an ephemeral parent. #}
{% macro _can_ask_again(node, result) %}
    {{- return(result.node.compiled_code
        or 'ephemeral' not in winnow._parents(node) | map(attribute='config.materialized')) }}
{%- endmacro %}

{# Returns the checks that an outcome stands for: a suite that did not run has several. #}
{% macro _checks_with(outcome) %}
    {{- return([dict(outcome.member, suite=outcome.node.name, model=winnow._label(winnow._tested_node(outcome.node)))]
        if outcome.member else winnow._checks_of(outcome.node)) }}
{%- endmacro %}
