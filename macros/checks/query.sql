{# A check's query ends in the CTE `judged`, which has a row for each thing that is judged. Its `_problem` is NULL for
   one that passes. Winnow's columns all begin with an underscore, so that they stand apart from the user's.

   The macro that writes those CTEs gets `check`, which is {where, table, args, has_share, cte_as}. Under `max_share` a
   check of rows `has_share`, and marks as `_examined` the rows that it is a share of. `judged` is then read twice, and
   `cte_as` keeps the engine from holding the whole table for that. The macro may add these to `check`:

   row_problem   `_problem`, if it reads one row of the tested table alone, so that a suite can share its scan
   by            the columns of its groups
   diagnosis     a query for the cause of a failure in words, which runs only after one
   rank          a number on a failure, which is highest for the worst group
   series        a query for the report's chart of shares, of the group, `_at` and `_value`
   sides_differ  a condition on a failure that is false where both sides of a comparison have the same fault #}

{# Returns `check` with its `ctes`, the `final` select that follows them, and the whole query of its `failures`. #}
{% macro _check_query(request, table, location) %}
    {%- set descriptor, args = request.descriptor, request.arguments %}
    {%- do winnow._read_mapping(request.others, args | list, location, 'argument') %}
    {%- set check = {'where': location, 'table': table, 'args': args, 'has_share': false} %}
    {%- if '.' in request.test %}
        {#- A user's own macro writes only the select of `judged`. #}
        {%- do winnow._verify_descriptor(descriptor, args, location) %}
        {%- set ctes = 'with judged as (\n    ' ~ winnow._protect_newlines(descriptor.query(check) | trim) ~ '\n)' %}
    {%- else %}
        {%- set has_share = descriptor.counts == 'rows' and args.max_share is not none %}
        {%- do check.update(table=dict(table, sql=winnow._protect_newlines(table.sql)), has_share=has_share,
            cte_as=winnow._dialect().streamed_as if has_share else 'as') %}
        {%- set ctes = descriptor.query(check) | trim ~ (winnow._shares_cte(check) if has_share else '') %}
    {%- endif %}
    {%- set final = 'select * from judged cross join shares where _problem is not null and _share > _max_share'
        if check.has_share else 'select * from judged where _problem is not null' %}
    {%- set failures = ctes ~ '\n' ~ final %}
    {%- if flags.EMPTY and descriptor.needs_rows %}
        {%- set failures = 'with without_data as (\n' ~ failures ~ '\n)\nselect * from without_data where false' %}
    {%- endif %}
    {{- return(dict(check, ctes=ctes, final=final, failures=failures)) }}
{%- endmacro %}

{% macro _shares_cte(check) %},
shares as (
    select
        {{ winnow._ratio('count(_problem)', 'count(case when _examined then 1 end)') }} as _share,
        {{ winnow._arg_share(check) }} as _max_share
    from judged
)
{%- endmacro %}

{# Writes the `_problem` of a check that judges each row alone, and offers it to a suite's shared scan. #}
{% macro _row_problem(check, problem) %}
    {%- do check.update(row_problem=problem) %}
    {{- problem | replace('\n', '\n        ') }}
{%- endmacro %}

{# Writes the `_problem` of one column's values. Its NULLs are left to `complete`. #}
{% macro _value_problem(check, column, breaches) %}
    {{- winnow._row_problem(check,
        winnow._case([[column.sql ~ ' is null', 'null']] + winnow._breach_branches(column.name, breaches))) }}
{%- endmacro %}

{# Writes breaches as the branches of the CASE in `judged`, with their words after the name of what is judged. #}
{% macro _when_breached(name, breaches) %}
    {%- for condition, words in winnow._breach_branches(name, breaches) %}
            when {{ condition }} then {{ words }}
    {%- endfor %}
{%- endmacro %}

{% macro _named_values(columns) %}
    {{- return(winnow._joined(winnow._map(columns, winnow._named_value), ', ')) }}
{%- endmacro %}
