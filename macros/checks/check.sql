{% macro _families() %}
    {{ return({
        'complete': 'completeness', 'row_count': 'completeness', 'partitions_present': 'completeness',
        'unique_key': 'uniqueness', 'no_double_ingestion': 'uniqueness', 'no_retry_storm': 'uniqueness', 'no_overlaps': 'uniqueness',
        'in_range': 'validity', 'in_set': 'validity', 'matches': 'validity', 'converts': 'validity',
        'holds': 'validity', 'aggregate_in_range': 'validity',
        'aggregates_agree': 'consistency',
        'no_orphans': 'referential',
        'fresh': 'timeliness', 'before_cutoff': 'timeliness', 'arrives_within': 'timeliness',
        'mean_drift': 'drift', 'null_rate_drift': 'drift', 'volume_drift': 'drift', 'distribution_drift': 'drift',
        'routed_once': 'reconciliation', 'reject_rate': 'reconciliation', 'reconciles': 'reconciliation', 'rows_match': 'reconciliation',
        'schema_matches': 'schema',
    }) }}
{% endmacro %}

{# The body of every single test. `others` are the arguments that its signature does not name. #}
{% macro _check(test, model, arguments, others) %}
    {% set request = {'test': test, 'arguments': arguments, 'others': others} %}
    {# `_request` calls a test without a model, to learn its arguments and their defaults. #}
    {% if model is none %}{{ return(request) }}{% endif %}
    {% if not execute %}{{ return(winnow._keep_failures_apart()) }}{% endif %}

    {% set node = winnow._this_node() %}
    {% set table = winnow._tested_table(model) %}
    {% set where = test ~ ' on ' ~ table.label %}
    {% do winnow._require_owner(winnow._owner(node, table.node), where) %}
    {{ return(winnow._finished(winnow._failures(winnow._under_column(request, node.column_name), table, where))) }}
{% endmacro %}

{% macro _request(test, given, column_name) %}
    {{ return(winnow._under_column(winnow['test_' ~ test](none, **given), column_name)) }}
{% endmacro %}

{# Under a column in YAML, that column is the default `column_name` or `columns`. #}
{% macro _under_column(request, column_name) %}
    {% set arguments, others = dict(request.arguments), dict(request.others) %}
    {% if column_name and (others.get('column_name') or arguments.get('column_name') or column_name) == column_name %}
        {% do others.pop('column_name', none) %}
        {# With `quote: true`, dbt passes the name in the adapter's quotes. #}
        {% set name = column_name[1:-1] if adapter.quote(column_name[1:-1]) == column_name else column_name %}
        {% if 'column_name' in arguments %}
            {% do arguments.update(column_name=name) %}
        {% elif arguments.get('columns', '') is none %}
            {% do arguments.update(columns=[name]) %}
        {% endif %}
    {% endif %}
    {{ return(dict(request, arguments=arguments, others=others)) }}
{% endmacro %}

{# A check's builder, `_check_<test>`, gets {where, table, args}. #}
{% macro _plan(request, table, where) %}
    {% do winnow._read_mapping(request.others, request.arguments | list, where, 'argument') %}
    {{ return(winnow['_check_' ~ request.test]({'where': where, 'table': table, 'args': request.arguments})) }}
{% endmacro %}

{# The query for what is wrong. #}
{% macro _failures(request, table, where) %}
    {{ return(winnow._failures_by(winnow._plan(request, table, where), request.test)) }}
{% endmacro %}

{% macro _failures_by(plan, test) %}
    {% set sql = winnow._query(plan.ctes, plan.final, plan.streamed) %}
    {% if flags.EMPTY and test != 'schema_matches' %}
        {{ return(winnow._query({'without_data': sql}, winnow._select(['*'], 'without_data', ['where false']))) }}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}

{# Of a singular test, the first table that it reads, if any. #}
{% macro _tested_node(test) %}
    {% if test.get('attached_node') %}{{ return(winnow._node(test.attached_node)) }}{% endif %}
    {% for node in winnow._parents(test) if not test.get('test_metadata')
        or "source('" ~ node.get('source_name') ~ "', '" ~ node.name ~ "')" in test.test_metadata.kwargs.model %}
        {{ return(node) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# With a `where`, `model` is not a relation but the text of a subquery. #}
{% macro _tested_table(model) %}
    {% set node = winnow._tested_node(winnow._this_node()) %}
    {% set relation = winnow._relation_of(node) if model is string else model %}
    {% set columns = none if winnow._is_ephemeral(node) else winnow._readable_columns(relation, model) %}
    {% do winnow._store_like(node) %}
    {{ return({'sql': model | string, 'name': relation.render(), 'label': node.name, 'node': node, 'columns': columns}) }}
{% endmacro %}

{# dbt names a test after its values alone, so `min: 0` and `max: 0` would share a failures table. #}
{% macro _keep_failures_apart() %}
    {% set node = winnow._this_node() %}
    {% if node.name.startswith(('winnow_' ~ node.test_metadata.name ~ '_', 'winnow_source_' ~ node.test_metadata.name ~ '_')) %}
        {% do config(alias=node.name[:52] ~ '_' ~ node.unique_id.split('.')[-1]) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}

{# A test does not inherit its model's config, so its stored failures would get the engine's defaults. #}
{% macro _store_like(tested) %}
    {% for key in winnow._dialect().storage_keys if config.get(key) is none and tested.config.get(key) is not none %}
        {% do config.model.config.extra.update({key: tested.config[key]}) %}
    {% endfor %}
{% endmacro %}
