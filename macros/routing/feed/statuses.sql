{# Gives each batch its status. `batching` is {limits, groups, id, file, watched, decisions}: the contract's `batches`,
   the names of the loader's columns that it reads, _batch_id as a column, the text of _file if that matters, the fields
   with a `max_missing`, and the CTEs of the decisions. #}

{% macro _batching(contract, raw, loader, decisions, where) %}
    {% set limits = contract.batches or winnow._read_batches(none, where) %}
    {% do winnow._reserve_reasons(contract, winnow._batch_reasons().values() | list, 'batches are on') %}
    {% set groups = ['_batch_id'] + (['_file'] if limits.replaces == 'same_file' else []) %}
    {% for name in groups if name not in loader %}
        {% if raw.columns is not none or winnow._runs_sql() %}
            {% do winnow._refuse(where, ('`replaces: same_file` needs' if name == '_file' else 'batches need')
                ~ ' the column ' ~ name ~ ', which ' ~ raw.label ~ ' lacks. Land the files with `winnow load`, which '
                ~ 'adds it' ~ ('.' if name == '_file' else ', or name the column of the source in stage(batch=).')) %}
        {% endif %}
    {% endfor %}
    {{ return({
        'limits': limits,
        'groups': groups,
        'id': dict(winnow._column(raw, '_batch_id', where), sql='_batch_id'),
        'file': '_file' in groups and winnow._as_text(dict(winnow._column(raw, '_file', where), sql='_file')),
        'watched': contract.fields | selectattr('max_missing') | list,
        'decisions': {} if decisions is none else winnow._decision_ctes(decisions, where),
    }) }}
{% endmacro %}

{# The reason of a row with no fault of its own, by the status of its batch. #}
{% macro _batch_reasons() %}
    {{ return({'withdrawn': 'BATCH_WITHDRAWN', 'replaced': 'BATCH_REPLACED', 'held': 'BATCH_HELD'}) }}
{% endmacro %}

{# Of a row of a classified table in which batches are on. #}
{% macro _has_own_fault(may_be_deleted=true) %}
    {{ return('reject_reason not in ('
        ~ winnow._literals(['DUPLICATE'] + winnow._batch_reasons().values() | list) | join(', ') ~ ')'
        ~ (' and not ' ~ winnow._is_deleted() if may_be_deleted else '')) }}
{% endmacro %}

{# Of the same. No correction could bring such a row to the clean model. #}
{% macro _is_set_aside() %}
    {{ return("_batch_status in ('withdrawn', 'replaced')") }}
{% endmacro %}

{# The figures of each batch and file among some rows. `counted` maps each figure to the condition that it counts. #}
{% macro _batch_parts(batching, rows, counted, sign='') %}
    {% set measures = [sign ~ 'count(*) as _rows'] %}
    {% for name, condition in counted.items() %}
        {% do measures.append(sign ~ 'count(case when ' ~ condition ~ ' then 1 end) as ' ~ name) %}
    {% endfor %}
    {{ return(winnow._regroup(batching.groups, measures, rows)) }}
{% endmacro %}

{# What `_batch_parts` counts. `is_missing` maps the name of each watched field to a condition. #}
{% macro _batch_figures(batching, is_faulty, is_missing) %}
    {% set counted = {'_faulty': is_faulty} if batching.limits.max_rejected else {} %}
    {% for field in batching.watched %}
        {% do counted.update({'_missing_' ~ loop.index: is_missing[field.name]}) %}
    {% endfor %}
    {{ return(counted) }}
{% endmacro %}

{# CTEs that lead from `batch_parts` to `batch_statuses`. Each has one row a batch. #}
{% macro _status_ctes(batching, figures) %}
    {% set id, limits = batching.id, batching.limits %}
    {% set number, name = winnow._as_type(id, 'bigint'), "coalesce(" ~ winnow._as_text(id) ~ ", 'null')" %}
    {% set sums = [] %}
    {% for figure in ['_rows'] + figures %}{% do sums.append('sum(' ~ figure ~ ') as ' ~ figure) %}{% endfor %}
    {% if batching.file %}
        {# A batch from several files is not the same as any one of them. #}
        {% do sums.append('case when count(*) = 1 then max(' ~ batching.file ~ ') end as _only_file') %}
    {% endif %}

    {% set broken = winnow._broken_limits(batching) %}
    {% if limits.from_batch is not none %}
        {% set is_exempt = '_batch_id is null or ' ~ number ~ ' < ' ~ limits.from_batch %}
        {% set broken = winnow._case([[is_exempt, 'null']], broken) %}
    {% endif %}
    {% set nothing = winnow._case([]) %}
    {% set decided = ['decisions._decision', 'decisions._doubt'] if batching.decisions
        else [nothing ~ ' as _decision', nothing ~ ' as _doubt'] %}
    {% set ctes = dict(
        batching.decisions,
        batch_figures=winnow._regroup(['_batch_id'], sums, 'batch_parts'),
        measured_batches=winnow._select(['batch_figures.*', broken ~ ' as _broken'] + decided, 'batch_figures',
            [batching.decisions and 'left join decisions on decisions._key = ' ~ winnow._batch_key(id)]),
        judged_batches=winnow._select(['*', winnow._case([
            ["_decision = 'withdraw'", "'withdrawn'"],
            ['_doubt is not null', "'held'"],
            ['_broken is null', "'accepted'"],
            ["_decision = 'release'", "'released'"],
        ], "'held'") ~ ' as _status'], 'measured_batches'),
    ) %}

    {% set status = [] %}
    {% set detail = [["_status = 'withdrawn'", "'its latest decision withdraws it'"]] %}
    {% if limits.replaces %}
        {% do ctes.update(winnow._succession_ctes(batching, number, name)) %}
        {% set is_replaced = "_status <> 'withdrawn' and _last_good > _order"
            ~ (' and _only_file is not null' if batching.file else '') %}
        {% do status.append([is_replaced, "'replaced'"]) %}
        {% do detail.append([is_replaced, "concat('batch ', _successor, ' replaces it')"]) %}
    {% endif %}
    {% do detail.append(["_status = 'accepted' and _decision = 'release'", "'its latest decision releases it'"]) %}
    {% do ctes.update(batch_statuses=winnow._select([
        '_batch_id as _batch',
        winnow._case(status, '_status') ~ ' as _batch_status',
        winnow._case(detail, winnow._joined(['_broken', '_doubt'], '; ')) ~ ' as _batch_detail',
    ], ctes | list | last)) %}
    {{ return(ctes) }}
{% endmacro %}

{# Words for each limit that a batch breaks, or NULL. #}
{% macro _broken_limits(batching) %}
    {% set limits, broken = batching.limits, [] %}
    {% set shares = [['_faulty', "' rows have a fault, above max_rejected '", limits.max_rejected]]
        if limits.max_rejected else [] %}
    {% for field in batching.watched %}
        {% do shares.append(['_missing_' ~ loop.index,
            winnow._literal(' rows lack ' ~ field.name ~ ', above max_missing '), field.max_missing]) %}
    {% endfor %}
    {% for count, words, limit in shares %}
        {% set written = "'" ~ limit ~ "'" %}
        {% do broken.append(winnow._case([[
            winnow._ratio(count, '_rows') ~ ' > ' ~ winnow._dialect().cast(written, 'double'),
            'concat(' ~ [winnow._figure(count), "' of '", winnow._figure('_rows'), words, written] | join(', ') ~ ')',
        ]])) %}
    {% endfor %}
    {% if limits.min_rows %}
        {% do broken.append(winnow._case([['_rows < ' ~ limits.min_rows,
            "concat('it has ', " ~ winnow._figure('_rows') ~ ", ' of the " ~ limits.min_rows
                ~ " rows that min_rows asks for')"]])) %}
    {% endif %}
    {{ return(winnow._joined(broken, '; ')) }}
{% endmacro %}

{# Finds the last batch that goes on among those that could replace each other. #}
{% macro _succession_ctes(batching, number, name) %}
    {# As text, 10 would come before 9. #}
    {% set order = ['_batch_id'] if batching.id.kind not in ['text', none]
        else [number, winnow._dialect().in_code_order(winnow._as_text(batching.id))] %}
    {% set good = "case when _status in ('accepted', 'released') then _order else 0 end" %}
    {% set window = ' over (' ~ ('partition by _only_file ' if batching.file else '') ~ 'order by ' ~ good ~ ' desc)' %}
    {{ return({
        'ordered_batches': winnow._select(
            ['*', 'row_number() over (order by ' ~ order | join(' nulls first, ') ~ ' nulls first) as _order'],
            'judged_batches'),
        'succeeded_batches': winnow._select(['*', 'first_value(' ~ good ~ ')' ~ window ~ ' as _last_good',
            'first_value(' ~ name ~ ')' ~ window ~ ' as _successor'], 'ordered_batches'),
    }) }}
{% endmacro %}

{# The judged rows with their batch's status. `_batch_reason` is NULL for those whose batch goes on. #}
{% macro _batched_sql() %}
    {% set reasons = [] %}
    {% for status, reason in winnow._batch_reasons().items() %}
        {% do reasons.append(["_batch_status = '" ~ status ~ "'", "'" ~ reason ~ "'"]) %}
    {% endfor %}
    {{ return(winnow._select(
        ['judged.*', '_batch_status', '_batch_detail', winnow._case(reasons) ~ ' as _batch_reason'], 'judged',
        ['left join batch_statuses on ' ~ winnow._dialect().same_key('judged._batch_id', 'batch_statuses._batch')])) }}
{% endmacro %}
