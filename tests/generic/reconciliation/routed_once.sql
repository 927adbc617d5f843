{% test routed_once(model, accepted=none, rejected=none) %}
    {{- return(winnow.run_check('routed_once', model, dict(accepted=accepted, rejected=rejected), kwargs)) }}
{%- endtest %}

{% macro routed_once_descriptor() %}
    family: reconciliation
    counts: inputs
    grain: [input_id]
    breakages: [misrouted]
{% endmacro %}

{% macro _routed_once_query(check) %}
    {%- set tables = [check.table, winnow._arg_table(check, 'accepted'), winnow._arg_table(check, 'rejected')] %}
    {%- set ids = winnow._map(tables, winnow._column, 'input_id', check.where) %}
    {%- set sql, kinds = winnow._dialect(), ids | map(attribute='kind') | list %}
    {#- An ephemeral model's ids come from stage(), which makes them bigints. #}
    {%- set ids = winnow._aligned_numbers(ids) if kinds | reject('in', ['bigint', none]) | list else ids %}
    {%- set is_suspect = kinds == ['bigint'] * 3 and sql.is_suspect('_by_1', ['arrived', 'routed']) %}
    {%- set ctes %}
with arrived {{ sql.streamed_as }} (
    select {{ ids[0].sql }} as _by_1, 1 as _place from {{ tables[0].sql }}
),
routed {{ sql.streamed_as }} (
    select {{ ids[1].sql }} as _by_1, 2 as _place from {{ tables[1].sql }}
    union all
    select {{ ids[2].sql }} as _by_1, 3 as _place from {{ tables[2].sql }}
),
places {{ sql.streamed_as }} (select * from arrived union all select * from routed),
counted as (
    select
        _by_1,
        count(case when _place = 1 then 1 end) as _in_raw,
        count(case when _place = 2 then 1 end) as _in_accepted,
        count(case when _place = 3 then 1 end) as _in_rejected
    from places{{ ' where ' ~ is_suspect if is_suspect }}
    group by _by_1
),
judged as (
    select
        case
            when _by_1 is null then 'the input has a NULL id'
            when _in_raw = 0 then 'the input is not in raw'
            when _in_raw > 1 then 'the input shares its id with another in raw'
            when _in_accepted + _in_rejected = 0 then 'the input is neither accepted nor rejected'
            when _in_accepted > 0 and _in_rejected > 0 then 'the input is both accepted and rejected'
            when _in_accepted + _in_rejected > 1 then 'the input was routed more than once'
        end as _problem,
        _by_1 as {{ winnow._quote_generated_name('input_id') }}, _in_raw, _in_accepted, _in_rejected
    from counted
)
    {%- endset %}
    {%- do winnow._tell_late_files(check, ids[0], ctes) if check.table.columns or winnow._calls(check.table.node,
        'stage') %}
    {{- ctes }}
{% endmacro %}

{# A raw view shows a file that lands after the other models were built. If the check fails, the end of the run asks
   whether that is all. #}
{% macro _tell_late_files(check, id, ctes) %}
    {%- if winnow._loader_columns(check.table) | select('in', ['_batch_id', '_file', '_loaded_at']) | list
        | length < 3 %}
        {{- return(none) }}
    {%- endif %}
    {%- set sql = winnow._dialect() %}
    {%- set query %}{{ ctes }},
landed as (
    select {{ id.sql }} as _id, _batch_id, {{ sql.cast('_file', 'text') }} as _name,
        {{ winnow._as_type(winnow._column(check.table, '_loaded_at', check.where), 'timestamp') }} as _at
    from {{ check.table.sql }}
),
missing as (
    select
        count(case when _problem <> 'the input is neither accepted nor rejected' or _batch_id is null then _problem end)
            as _other_failures,
        max(case when _problem is null then _batch_id end) as _last_routed,
        min(case when _problem is not null then _batch_id end) as _first,
        min(case when _problem is not null then _at end) as _since,
        min(case when _problem is not null then _name end) as _first_name,
        max(case when _problem is not null then _name end) as _last_name
    from landed
    full join (select * from judged where _problem is not null) as failures
        on _id = {{ winnow._quote_generated_name('input_id') }}
)
select
    case
        when _other_failures > 0 or _first <= _last_routed then null
        when _since >= {{ sql.cast("'" ~ winnow._without_zone(run_started_at) ~ "'", 'timestamp') }}
            then concat(_names, ' landed during the build, and nothing else is missing. Build again.')
        {#- Only a run that builds nothing can have an earlier file that the models never saw. #}
        when _first > _last_routed and {{ 'true' if flags.WHICH == 'test' else 'false' }}
            then concat('only the newest inputs are missing, from ', _names,
                '. They were lost, unless they landed after the models were built.')
    end as problem
from (
    select *, coalesce({{ winnow._files_in_words('_first_name', '_last_name') }}, 'a batch') as _names from missing
) as named
    {%- endset %}
    {%- do check.update(diagnosis=query) %}
{%- endmacro %}
