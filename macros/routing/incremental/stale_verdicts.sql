{# Finds the verdicts in an incremental classified table that may no longer hold. Naming too many costs only time. #}

{# `judging` is what `_judging` returns. #}
{% macro _classifying_increment(contract, judging, is_append_only, where) %}
    {% do winnow._verify_incremental(where) %}
    {% for rule in contract.rules if winnow._has_window(rule.holds ~ '\n' ~ (rule.when or '')) %}
        {% do winnow._refuse(where, 'the rule ' ~ rule.reason
            ~ ' has a window function, so a new input could change any verdict. Set `materialized: table`.') %}
    {% endfor %}
    {# What people record is read again by every run, so its first row need not start all over. #}
    {% set recorded = judging.corrections + (judging.batching.decisions | list if judging.batching else []) %}
    {% set code = winnow._ctes_without(judging.ctes, recorded).values() | list
        + [judging.final, winnow._this_node().checksum.checksum, is_append_only] %}
    {% do winnow._shared().update(plan={
        'where': where,
        'given': judging.ctes.inputs,
        'compared': judging.loader | select('in', ['_batch_id', '_loaded_at']) | list if is_append_only
            else judging.loader + contract.fields | map(attribute='raw') | list,
        'is_append_only': is_append_only,
        'code': local_md5(code | join('\n')),
        'outdated': (judging.corrections or judging.lookups or contract.rules)
            and winnow._outdated_ids(contract, judging),
        'batches': judging.batching and winnow._batch_increment(judging),
        'rivals': contract.dedupe and winnow._rival_ids(contract.dedupe, judging),
    }) %}
    {% if not winnow._adds_to_table() %}{{ return(winnow._without_increment(winnow._judging_sql(judging))) }}{% endif %}
    {% set ctes = winnow._judging_stale(judging) %}
    {% if judging.batching %}
        {% set ctes = dict(winnow._ctes_without(ctes, judging.statuses[:-1]),
            batch_statuses=winnow._select(['*'], 'winnow_batches')) %}
    {% endif %}
    {{ return(winnow._judging_sql(dict(judging, ctes=ctes))) }}
{% endmacro %}

{% macro _has_window(sql) %}
    {{ return(modules.re.search('(?i)\\bover\\b', modules.re.sub("'[^']*'|\"[^\"]*\"|--.*", ' ', sql))) }}
{% endmacro %}

{# The CTEs that classify, for the stale inputs alone. #}
{% macro _judging_stale(judging) %}
    {% set first = winnow._stale_inputs(judging.ctes.inputs) %}
    {{ return(dict(dict(first, **judging.ctes), **first)) }}
{% endmacro %}

{# Inputs that have or had a correction, and those on which a lookup or a rule now differs from what the row says.
   A rule may read the clock or another table. #}
{% macro _outdated_ids(contract, judging) %}
    {% set is_corrected = 'corrections' in judging.ctes %}
    {% set tests, selected = [], ['converted.*'] %}
    {% for field in contract.fields if field.name in judging.lookups %}
        {% set breaches = winnow._field_breaches(field, field.raw, judging.lookups[field.name]) %}
        {% set told = [] %}
        {% for breach in winnow._breach_branches(field.name, breaches) %}
            {% do told.append(winnow._detail_has(breach[1])) %}
        {% endfor %}
        {% set has_changed = winnow._case([[field.sql ~ ' is null', 'false'],
            [breaches[-1][0], 'not (' ~ told | join(' or ') ~ ')']], told[-1]) %}
        {% do selected.append(has_changed ~ ' as _lookup_' ~ loop.index) %}
        {% do tests.append('_lookup_' ~ loop.index) %}
    {% endfor %}
    {% for rule in contract.rules %}
        {% set branch = winnow._rule_branch(rule) %}
        {% do selected.append(winnow._case([branch]) ~ ' as ' ~ rule.column) %}
        {% if rule.severity == 'error' %}
            {% do tests.append('(' ~ rule.column ~ ' is not null) <> ' ~ winnow._detail_has(branch[1])) %}
        {% endif %}
    {% endfor %}
    {# Without CORRECTED, so that a row which has it differs. #}
    {% set warnings = winnow._rule_causes(contract, 'warn') %}
    {% do tests.append('not (' ~ winnow._dialect().same(winnow._every_reason(warnings, '_first_warning_'), 'warnings')
        ~ ')') %}
    {% if is_corrected %}{% do tests.append("all_reasons like '%INVALID_CORRECTION%'") %}{% endif %}

    {% set unused = ['inputs', 'corrected', 'trimmed'] + judging.corrections[1:] %}
    {% set ctes = dict(winnow._ctes_without(judging.ctes, unused), converted=winnow._select(['*'], this),
        checked=winnow._select(selected, 'converted', judging.lookups.values() | map(attribute='join') | list),
        judged=winnow._select(['*'] + winnow._first_places(warnings, '_first_warning_'), 'checked')) %}
    {% set found = [winnow._select(['input_id'], 'judged', ['where ' ~ tests | join('\nor ')])] %}
    {% if is_corrected %}{% do found.append(winnow._select(['_input_id'], 'corrections_given')) %}{% endif %}
    {{ return(winnow._query(winnow._ctes_until(ctes, 'judged'), winnow._union(found))) }}
{% endmacro %}

{# Whether the words of a literal are one of the parts of reject_detail. #}
{% macro _detail_has(words) %}
    {{ return("case when reject_detail is null then false else position('; ' || " ~ words
        ~ " || '; ' in '; ' || reject_detail || '; ') > 0 end") }}
{% endmacro %}

{# Inputs that compete for a key which a stale input had or now has. They are ranked again with it. #}
{% macro _rival_ids(dedupe, judging) %}
    {% set increments, key = winnow._dialect().increments(), dedupe.key_sql %}
    {% set ctes = winnow._ctes_until(winnow._judging_stale(judging), 'converted') %}
    {% do ctes.update(stale_keys=winnow._union([
        increments.rows_with_ids(key, this, 'winnow_stale'), winnow._select(key, 'converted'),
    ])) %}
    {{ return(winnow._query(ctes, winnow._select(['input_id'], this,
        ['where (reject_reason is null or duplicate_of is not null)', 'and ' ~ increments.is_among(key, 'stale_keys')]),
        ['given'])) }}
{% endmacro %}
