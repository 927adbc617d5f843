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
        {{ return(winnow._keep_failures_apart()) }}
    {% endif %}
    {% set node = winnow._this_node() %}
    {% set table = winnow._tested_table(model) %}
    {% set where = 'suite on ' ~ table.label %}
    {% do winnow._read_mapping(winnow._under_column({'arguments': {}, 'others': others}, node.column_name).others, ['checks'], where, 'argument') %}
    {% for key, value in winnow._suite_config().items() if node.config.get(key) != value %}
        {% do winnow._refuse(where, '`' ~ key ~ "` would change the members' verdicts. Remove it, and give a member `max_share` or `severity`, or make it a single test.") %}
    {% endfor %}
    {% if not should_store_failures() %}
        {% do winnow._refuse(where, 'a suite always stores its verdicts. Remove `store_failures` and `store_failures_as`.') %}
    {% endif %}

    {% set ctes, verdicts = {}, [] %}
    {% for member in winnow._suite_members(node, checks, where) %}
        {% do winnow._require_owner(member.owner, member.where) %}
        {% do ctes.update({'check_' ~ loop.index: winnow._failures(member.request, table, member.where)}) %}
        {% set selected = [] %}
        {% for key in ['name', 'test', 'family', 'grain', 'severity', 'owner'] %}
            {% do selected.append((winnow._dialect().cast('null', 'text') if member[key] is none else winnow._literal(member[key])) ~ ' as ' ~ key) %}
        {% endfor %}
        {% do verdicts.append(winnow._select(selected + [
            "case when count(*) = 0 then 'pass' else '" ~ ('warn' if member.severity == 'warn' else 'fail') ~ "' end as status",
            'count(*) as failure_count',
            'min(_problem) as problem',
            loop.index ~ ' as place',
        ], 'check_' ~ loop.index)) %}
    {% endfor %}
    {{ return(winnow._finished(winnow._query(ctes, winnow._union(verdicts)))) }}
{% endmacro %}

{% macro _suite_members(node, checks, suite_where) %}
    {% set members = [] %}
    {% set entries = winnow._read_list(checks, suite_where, 'checks') %}
    {% do winnow._expect(entries | length <= winnow._suite_config().limit, suite_where, 'checks', entries | length ~ ' long', 'several suites of at most ' ~ winnow._suite_config().limit) %}
    {% for entry in entries %}
        {% set member = winnow._suite_member(node, {entry: {}} if entry is string else entry, suite_where ~ ', check ' ~ loop.index) %}
        {% if members | selectattr('name', 'eq', member.name) | list %}
            {% do winnow._expect(entry is string or entry.get('name') is none, member.where, 'name', member.name, 'a name that no other member has') %}
            {% do member.update(name=member.name ~ ' #' ~ loop.index) %}
        {% endif %}
        {% do members.append(member) %}
    {% endfor %}
    {{ return(members) }}
{% endmacro %}

{% macro _suite_member(node, entry, where) %}
    {% set keys = entry | reject('in', ['name', 'severity', 'owner']) | list if entry is mapping else [] %}
    {% if keys | length != 1 %}
        {% do winnow._refuse(where, 'an entry of `checks` holds one test, and beside it only name, severity and owner, but this is ' ~ entry
            ~ '. Write it as {complete: {columns: [id]}, severity: warn}.') %}
    {% endif %}
    {% set test = keys[0] | string | replace('winnow.', '', 1) %}
    {% if test not in winnow._families() %}
        {% do winnow._refuse(where, "there is no check '" ~ test ~ "' for a suite. " ~ winnow._suggestion(test, winnow._families() | list)) %}
    {% endif %}
    {% set given = {} if entry[keys[0]] is none else entry[keys[0]] %}
    {% do winnow._expect(given is mapping and 'model' not in given and given | reject('string') | list == [], where, test, given, 'its arguments as a mapping') %}

    {% set described = winnow._described(node, winnow._request(test, given, node.column_name)) %}
    {% set severity = winnow._read_choice(entry.get('severity', described.severity) | lower, where, 'severity', ['error', 'warn']) %}
    {% do winnow._expect(severity == 'warn' or described.severity != 'warn', where, 'severity', severity,
        "warn, or remove the suite's own `severity: warn`, under which dbt would only warn") %}
    {% set arguments = described.request.arguments %}
    {% set subject = arguments.get('column_name') or arguments.get('expression') or arguments.get('key') or (test != 'schema_matches' and arguments.get('columns')) %}
    {{ return(dict(
        described,
        where=where ~ ' (' ~ test ~ ')',
        name=test ~ (' ' ~ winnow._listed(subject) if subject else '') if entry.get('name') is none else winnow._read_text(entry.name, where, 'name'),
        severity=severity,
        owner=winnow._owner_name(entry.get('owner')) or described.owner,
    )) }}
{% endmacro %}
