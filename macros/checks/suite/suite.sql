{% test suite(model, checks=none) %}
    {{- return(winnow._suite(model, checks, kwargs)) }}
{%- endtest %}

{# dbt pastes `error_if` after `fail_calc` in one select, which lets it read each member's own status.
   The limit displaces any that the project sets for all tests, which would cut verdicts off. #}
{% macro _suite_config() %}
    {{- return({
        'fail_calc': "count(case when status <> 'pass' then 1 end)",
        'warn_if': '> 0',
        'error_if': "> 0 and count(case when status = 'fail' then 1 end) > 0",
        'limit': 4096,
    }) }}
{%- endmacro %}

{# Returns a query of one verdict for each member, which is always stored for the console to read. #}
{% macro _suite(model, checks, others) %}
    {%- if not execute %}
        {%- do config(store_failures=true, store_failures_as='table', **winnow._suite_config()) %}
        {{- return(winnow._configure_test()) }}
    {%- endif %}
    {%- set node = winnow._this_node() %}
    {%- set table = winnow._tested_table(model) %}
    {%- set location = 'suite on ' ~ table.label %}
    {%- set request = winnow._resolve_request({'arguments': {}, 'others': others}, 'suite', node.column_name) %}
    {%- do winnow._read_mapping(request.others, ['checks'], location, 'argument') %}
    {%- for key, value in winnow._suite_config().items() if node.config.get(key) != value %}
        {%- do winnow._refuse(location, '`' ~ key ~ "` would change the members' verdicts. "
            ~ "Remove it, and give a member `max_share` or `severity`, or make it a single test.") %}
    {%- endfor %}
    {%- if not should_store_failures() %}
        {%- do winnow._refuse(location,
            'a suite always stores its verdicts. Remove `store_failures` and `store_failures_as`.') %}
    {%- endif %}

    {%- set per_scan = 1 if flags.EMPTY else winnow._dialect().checks_per_scan %}
    {%- set alone, sharing = [], [] %}
    {%- for member in winnow._suite_members(node, checks, location) %}
        {%- do winnow._require_owner(member.owner, member.location) %}
        {%- set query, labels = winnow._check_query(member.request, table, member.location), [] %}
        {%- for key in winnow._member_labels() %}
            {%- do labels.append(winnow._dialect().cast('null', 'text') if member[key] is none
                else winnow._literal(member[key])) %}
        {%- endfor %}
        {%- do member.update(query=query, labels=labels, place=loop.index) %}
        {%- do winnow._run_state().diagnoses.update({loop.index: query.get('diagnosis')}) %}
        {%- do (sharing if per_scan > 1 and 'row_problem' in query and not query.has_share else alone).append(member) %}
    {%- endfor %}
    {{- return(winnow._restore_newlines(winnow._verdicts_query(table, alone, sharing | batch(per_scan) | list))) }}
{%- endmacro %}

{% macro _member_labels() %}
    {{- return('name test family grain severity owner'.split()) }}
{%- endmacro %}
