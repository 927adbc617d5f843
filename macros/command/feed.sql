{# Returns what `winnow batches`, `rejects` and `correct` need of a classified model, in whose context this runs.
   `arguments` are those that it gives to classify(), and `proposed` are corrections to try. #}
{% macro _feed_queries(arguments, proposed) %}
    {%- set plan = winnow._plan_of_model(dict(arguments, compact=false)) %}
    {%- set batching, relation = plan.batching, winnow._readable_relation(winnow._this_node()) %}
    {%- set built = winnow._built_rows(relation, dict(plan, is_compact=arguments.get('compact'))) %}
    {%- set queries = {
        'texts': winnow._texts_query(plan),
        'built': built,
        'is_mendable': winnow._has_own_fault() ~ (' and not ' ~ winnow._is_in_dropped_batch() if batching else ''),
        'batch_ids': batching and winnow._batch_ids_query(plan),
        'batches': batching and winnow._listed_batches(plan, built, relation),
        'mended': batching and plan.corrections and winnow._mended_query(plan, built),
        'contents': proposed and plan.corrections and plan.correctable.batch and winnow._contents_query(plan, proposed),
        'verdicts': proposed and plan.corrections and winnow._classification_query(dict(plan, corrections=
            winnow._proposal_stage(proposed) ~ winnow._corrected_stage(plan.contract.fields, 'tried_corrections'))),
    } %}
    {%- for name, sql in dict(queries).items() %}
        {%- do queries.update({name: winnow._restore_newlines(sql) if sql else none}) %}
    {%- endfor %}
    {{- return(queries) }}
{%- endmacro %}

{% macro _plan_of_model(arguments) %}
    {%- set location = 'classify() in ' ~ winnow._label(winnow._this_node()) %}
    {{- return(winnow._classification_plan(winnow._given_contract(winnow._this_node()),
        winnow._table(arguments.raw, location, 'raw'), location, arguments)) }}
{%- endmacro %}

{# Returns a query of the `_key` of each batch that the next build would judge, with its delivery's checksum and
   file. #}
{% macro _batch_ids_query(plan) %}
    {%- set ids = '(select distinct _batch_id, 1 as _has_rows from (' ~ plan.given ~ ') as inputs) as ids' %}
    {%- if plan.record -%}
select {{ winnow._batch_key(dict(plan.batching.id, sql='coalesce(_batch_id, _batch)')) }} as _key, _checksum, _sent_as
from {{ ids }}
full join ({{ winnow._deliveries_query(plan.record) }}) as deliveries on _batch_id = _batch
where _has_rows = 1 or (_sent_rows = 0 and _delivery is not null)
    {%- else -%}
select {{ winnow._batch_key(plan.batching.id) }} as _key, {{ winnow._case([]) }} as _checksum,
    {{ winnow._case([]) }} as _sent_as
from {{ ids }}
    {%- endif %}
{%- endmacro %}

{# Returns a query of each held batch's `_key`, and how many of its faulty rows have corrections that now pass. #}
{% macro _mended_query(plan, built) %}
    {%- set inputs -%}
inputs as (
    select * from ({{ plan.given }}) as given
    where input_id in (select input_id from {{ built }} where _batch_status = 'held' and {{ winnow._has_own_fault() }})
)
    {%- endset -%}
{{ winnow._through_conversion(plan, inputs) }},
{{ plan.judgement }}
select {{ winnow._batch_key(plan.batching.id) }} as _key, count(*) as _rows
from judged
where _reason is null and _correction is not null
group by _batch_id
{%- endmacro %}

{# Returns a query of what a proposed correction records of its row: the fingerprint, the file and its checksum. #}
{% macro _contents_query(plan, proposed) -%}
with corrections_given as ({{ winnow._proposals(proposed) }}),
{{ winnow._twin_stage(plan.correctable, false) }}
select distinct _id as input_id, _print, _sent_as, _checksum from twins
{%- endmacro %}

{% macro _proposals(proposed) %}
    {%- set sql = winnow._dialect() -%}
select {{ sql.cast('_id', 'bigint') }} as _input_id, lower(_name) as _field, {{ sql.cast('_new', 'text') }} as _text
from {{ sql.constants(proposed, ['_id', '_name', '_new']) }}
{%- endmacro %}

{# Returns each input's original and current text of each field. #}
{% macro _texts_query(plan) -%}
with {{ plan.inputs }}{% if plan.corrections %}, {{ plan.recorded_corrections }}, {{ plan.corrections }}{% endif %}
select
    input_id
    {%- for field in plan.contract.fields %},
    {{ field.raw }} as _original_{{ loop.index }},
    {{ winnow._judged_text(field, plan.corrections) }} as _current_{{ loop.index }}
    {%- endfor %}
from {{ 'corrected' if plan.corrections else 'inputs' }}
{%- endmacro %}

{# Returns the batches as they were last built, each with its `_key`, and the `_decision` that the next build would
   follow. #}
{% macro _listed_batches(plan, built, relation) %}
    {%- set key = winnow._batch_key(dict(plan.batching.id, sql='batch_id')) -%}
with {{ plan.decisions ~ ',' if plan.decisions }}
listed as ({{ winnow._batches_query(built, plan.loader, relation) }})
select
    listed.*,
    {{ key }} as _key,
    {{ "coalesce(_decision, case when _doubt is not null then 'unclear' end)" if plan.decisions else winnow._case([]) }}
        as _decision
from listed {{ 'left join decisions on decisions._key = ' ~ key if plan.decisions }}
{%- endmacro %}

{# Lets `proposed`, which are rows of the SQL constants input_id, field and text, stand in for recorded corrections. #}
{% macro _proposal_stage(proposed) -%}
proposed as ({{ winnow._proposals(proposed) }}),
tried_corrections as (
    select _input_id, _field, _text
    from latest_corrections as recorded
    where not exists (
        select 1 from proposed where proposed._input_id = recorded._input_id and proposed._field = recorded._field
    )
    union all
    select _input_id, _field, _text from proposed
),
{% endmacro %}
