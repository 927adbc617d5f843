{% test suite(model, checks=none) %}
    {{ return(winnow._suite(model, checks, kwargs)) }}
{% endtest %}

{# dbt pastes `error_if` after `fail_calc` in one select, which lets it read each member's own status.
   The limit displaces any that the project sets for all tests, which would cut verdicts off. #}
{% macro _suite_config() %}
    {{ return({
        'fail_calc': "count(case when status <> 'pass' then 1 end)",
        'warn_if': '> 0',
        'error_if': "> 0 and count(case when status = 'fail' then 1 end) > 0",
        'limit': 4096,
    }) }}
{% endmacro %}

{# One verdict row for each member, which is always stored, for the console to read. #}
{% macro _suite(model, checks, others) %}
    {% if not execute %}
        {% do config(store_failures=true, store_failures_as='table', **winnow._suite_config()) %}
        {{ return(winnow._configure_test()) }}
    {% endif %}
    {% set node = winnow._this_node() %}
    {% set table = winnow._tested_table(model) %}
    {% set where = 'suite on ' ~ table.label %}
    {% do winnow._read_mapping(winnow._under_column({'arguments': {}, 'others': others}, node.column_name).others,
        ['checks'], where, 'argument') %}
    {% for key, value in winnow._suite_config().items() if node.config.get(key) != value %}
        {% do winnow._refuse(where, '`' ~ key ~ "` would change the members' verdicts. "
            ~ "Remove it, and give a member `max_share` or `severity`, or make it a single test.") %}
    {% endfor %}
    {% if not should_store_failures() %}
        {% do winnow._refuse(where,
            'a suite always stores its verdicts. Remove `store_failures` and `store_failures_as`.') %}
    {% endif %}

    {% set per_scan = 1 if flags.EMPTY else winnow._dialect().checks_per_scan %}
    {% set ctes, counts, sharing = {}, [], [] %}
    {% for member in winnow._suite_members(node, checks, where) %}
        {% do winnow._require_owner(member.owner, member.where) %}
        {% set plan, labels = winnow._plan(member.request, table, member.where), [] %}
        {% for key in winnow._member_labels() %}
            {% do labels.append(winnow._dialect().cast('null', 'text') if member[key] is none
                else winnow._literal(member[key])) %}
        {% endfor %}
        {% if per_scan > 1 and plan.get('row_problem') %}
            {% do sharing.append({'problem': plan.row_problem, 'labels': labels, 'place': loop.index}) %}
        {% else %}
            {% do ctes.update({'check_' ~ loop.index: winnow._failures_by(plan, member.request.descriptor)}) %}
            {% do counts.append(winnow._select(zip(labels, winnow._member_labels()) | map('join', ' as ') | list
                + ['count(*) as failure_count', 'min(' ~ member.request.descriptor.told_by ~ ') as problem',
                    loop.index ~ ' as place'], 'check_' ~ loop.index)) %}
        {% endif %}
    {% endfor %}
    {% for members in sharing | batch(per_scan) %}
        {% do ctes.update({'scan_' ~ loop.index: winnow._shared_scan(members, table)}) %}
        {% do counts.append(winnow._select(['*'], 'scan_' ~ loop.index)) %}
    {% endfor %}

    {% set status = "case when failure_count = 0 then 'pass' when severity = 'warn' then 'warn' else 'fail' "
        ~ "end as status" %}
    {{ return(winnow._finished(winnow._query(dict(ctes, counted=winnow._union(counts)),
        winnow._select(winnow._member_labels() + [status, 'failure_count', 'problem', 'place'], 'counted')))) }}
{% endmacro %}

{% macro _member_labels() %}
    {{ return(['name', 'test', 'family', 'grain', 'severity', 'owner']) }}
{% endmacro %}
