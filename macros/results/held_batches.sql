{# Prints the held batches of each classified model that was built, or whose batches model was built or did not pass. #}
{% macro _print_held_batches(run, outcomes) %}
    {%- set listings = {} %}
    {%- for outcome in outcomes if outcome.status in ['fail', 'warn'] %}
        {%- set node = winnow._tested_node(outcome.node) %}
        {%- if node and winnow._calls(node, 'batches') and not winnow._is_ephemeral(node) %}
            {%- for parent in winnow._parents(node) if winnow._has_contract(parent) %}
                {%- do listings.update({parent.unique_id: node}) %}
            {%- endfor %}
        {%- endif %}
    {%- endfor %}
    {#- A view is not read if it may be what failed. #}
    {%- set readable = run.built
        | rejectattr('config.materialized', 'in', ['ephemeral', 'view'] if run.has_errors else ['ephemeral']) | list %}
    {%- for node in readable if node.state.plan
        and node.state.plan.batching %}{% do listings.update({node.unique_id: node}) %}{% endfor %}
    {%- for node in readable %}
        {%- for macro, id in node.state.inputs if macro == 'batches' %}{% do listings.update({id: node}) %}{% endfor %}
    {%- endfor %}

    {%- for unique_id, node in listings.items() %}
        {%- set table = winnow._node_table(node) %}
        {%- set batches = table.sql if node.unique_id != unique_id
            else '(\n' ~ winnow._batches_query(table.sql, winnow._loader_columns(table), winnow._relation_of(node))
            ~ '\n) as batches' %}
        {%- if winnow._may_have(table, ['_batch_id', '_batch_status', '_batch_detail'] if node.unique_id == unique_id
            else 'batch_id file status problem input_rows faulty_rows'.split()) %}
            {%- do winnow._print_held(winnow._node(unique_id), batches,
                unique_id in run.built | map(attribute='unique_id')) %}
        {%- endif %}
    {%- endfor %}
{%- endmacro %}

{# Someone may have decided on a batch since an earlier run built the model, so only a new build offers decisions. #}
{% macro _print_held(node, batches, is_new) %}
    {%- set query -%}
select
    coalesce({{ winnow._dialect().cast('batch_id', 'text') }}, 'null') as _id,
    {{ winnow._quote_generated_name('file') }}, input_rows, faulty_rows, problem
from {{ batches }}
where {{ winnow._quote_generated_name('status') }} = 'held'
order by batch_id desc nulls last
    {%- endset %}
    {%- set held = run_query(winnow._restore_newlines(query)).rows %}
    {%- set name, can_decide, lines = winnow._label(node), winnow._calls(node, 'classify', 'decisions'), [] %}
    {%- for id, file, rows, faulty, problem in held[:10] %}
        {%- do lines.append(winnow._printable('batch ' ~ id ~ (', ' ~ file if file else '') ~ ' (' ~ rows
            ~ (' row, ' if rows == 1 else ' rows, ') ~ faulty ~ ' with a fault): ' ~ problem)) %}
        {%- for purpose, flag in [['let it through: ', '--release'], ['set it aside:   ', '--withdraw']]
            if can_decide and is_new %}
            {%- do lines.append('    To ' ~ purpose ~ winnow._command(['winnow', 'batches', name, flag, id])) %}
        {%- endfor %}
    {%- endfor %}
    {%- if held | length > 10 or can_decide and not is_new %}
        {%- do lines.append('`' ~ winnow._command(['winnow', 'batches', name])
            ~ '` lists each batch, and what is left to decide.') %}
    {%- endif %}
    {%- if not can_decide %}
        {%- do lines.append('To release or withdraw a batch, declare a source for decisions, which need not exist yet, '
            ~ "and give it to classify(): decisions=source('landing', '"
            ~ modules.re.sub('_classified$', '', node.name) ~ "_decisions')") %}
    {%- endif %}
    {%- if held %}
        {%- do log('winnow: ' ~ winnow._printable(name) ~ ' holds back ' ~ held | length
            ~ (' batch\n' if held | length == 1 else ' batches\n') ~ winnow._indented(lines | join('\n')), info=true) %}
    {%- endif %}
{%- endmacro %}
