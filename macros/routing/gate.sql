{# A gate is a `reject_rate` on the classified model that can fail and is given `rejected`. dbt honours it only when it
   runs that test first, so the clean model judges the gate itself before it is built. #}

{% macro _pass_gates(relation, classified, where) %}
    {% set node = winnow._this_node() %}
    {% set gates = winnow._gates_on(classified.node) if classified.node and node.resource_type in ['model', 'snapshot']
        else [] %}
    {% set materialized = node.config.materialized %}
    {% if gates and materialized in ['view', 'ephemeral'] %}
        {% do winnow._refuse(where, 'reject_rate is a gate on this model, but a clean ' ~ materialized
            ~ ('' if materialized == 'view' else ' view')
            ~ ' would show a bad batch anyway. Set `materialized: table`, or take `rejected` out of reject_rate.') %}
    {% endif %}
    {% if not gates or flags.EMPTY or not winnow._is_building() %}{{ return(none) }}{% endif %}

    {% set trials = [] %}
    {% for gate in gates %}{% do trials.append(winnow._gate_trial(gate, relation, classified)) %}{% endfor %}
    {# The SQL of an ephemeral parent is known only once this model has been compiled. #}
    {% do winnow._shared().update(gates={'trials': trials, 'where': where}) if relation.is_cte
        else winnow._stop_at_gates(trials, where) %}
{% endmacro %}

{# Each as {name, config, request}. `config` is that of a single test, and empty but for `where` in a suite. #}
{% macro _gates_on(classified) %}
    {% set gates = [] %}
    {% for node in graph.nodes.values()
        if node.get('attached_node') == classified.unique_id and winnow._severity(node) == 'error' %}
        {% set test, given = winnow._test_of(node), node.test_metadata.kwargs %}
        {% set entries = [{'reject_rate': given}] if test == 'reject_rate'
            else winnow._as_dbt_reads(given.get('checks'), deep=false) if test == 'suite' %}
        {% for written in ([entries] if entries is mapping else entries if entries is sequence else []) %}
            {% set entry = winnow._read_entry(winnow._as_dbt_reads(written, deep=false)) if test == 'suite'
                else {'test': test, 'given': dict(given)} %}
            {% if entry.get('test') == 'reject_rate'
                and winnow._as_dbt_reads(entry.get('severity', 'error')) | lower == 'error' %}
                {% do entry.given.pop('model', none) %}
                {% set request = winnow._request('reject_rate', winnow._as_dbt_reads(entry.given), node.column_name) %}
                {% if request.arguments.rejected is not none %}
                    {% do gates.append({
                        'name': node.name,
                        'request': request,
                        'config': node.config if test != 'suite' else {'where': node.config.get('where')},
                    }) %}
                {% endif %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(gates) }}
{% endmacro %}

{# The gate's name, a query of whether dbt would fail it, and a query of what it would find. #}
{% macro _gate_trial(gate, relation, classified) %}
    {# Whole, as the test reads it: --sample narrows a model's ref(), and could hide a bad batch. #}
    {% set table = dict(
        classified, sql=winnow._filtered_as_tested(winnow._unsampled(relation), gate.config.get('where')),
    ) %}
    {% set request = dict(gate.request, arguments=dict(gate.request.arguments, rejected=none), others={}) %}
    {% set failures = winnow._failures(request, table, 'reject_rate on ' ~ classified.label) %}
    {% set limit = none if gate.config.get('limit') is none else 'limit ' ~ gate.config.limit %}
    {% set ctes = {'found': failures, 'failures': winnow._select(['*'], 'found', [limit])} %}
    {% set fails = (gate.config.get('fail_calc') or 'count(*)') ~ ' ' ~ (gate.config.get('error_if') or '!= 0') %}
    {{ return({
        'name': gate.name,
        'verdict': winnow._query(ctes,
            winnow._select(['case when ' ~ fails ~ ' then 1 else 0 end as fails'], 'failures')),
        'findings': winnow._query(ctes,
            winnow._select(['_summary', 'coalesce(_inputs, 0) as _inputs'], 'found', ['order by _summary'])),
    }) }}
{% endmacro %}

{% macro _stop_at_gates(trials, where, parents='') %}
    {% for trial in trials if run_query(winnow._with_parents(trial.verdict, parents))[0][0] | int %}
        {% set findings = run_query(winnow._with_parents(trial.findings, parents)).rows %}
        {# With no inputs and no rows to keep, building an empty table harms nobody. #}
        {% if findings | map('last') | sum
            or load_relation(this) and run_query('select 1 from ' ~ this ~ ' limit 1').rows %}
            {% do winnow._refuse(where,
                'the gate ' ~ trial.name ~ ' failed, so this model keeps the rows that it had.\n'
                ~ winnow._indented(winnow._told(findings | map('first') | list))
                ~ '\nSee the rejected model for the reasons. '
                ~ 'To go on, correct those rows, or list the _batch_id in `waive`.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}
