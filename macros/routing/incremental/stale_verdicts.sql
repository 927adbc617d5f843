{# Finds the verdicts in an incremental classified table that may no longer hold. Naming too many costs only time. #}

{# `judging` is what `_judging` returns. #}
{% macro _classifying_increment(contract, judging, is_append_only, where) %}
    {% do winnow._verify_incremental(where) %}
    {% set conditions = [['`delete_when`', winnow._deletion_of(contract) or '']] %}
    {% for rule in contract.rules %}
        {% do conditions.append(['the rule ' ~ rule.reason, rule.holds ~ '\n' ~ (rule.when or '')]) %}
    {% endfor %}
    {% for name, condition in conditions if winnow._has_window(winnow._finished(condition)) %}
        {% do winnow._refuse(where, name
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
        'outdated': (judging.corrections or judging.lookups or contract.rules or conditions[0][1])
            and winnow._outdated_ids(contract, judging),
        'batches': judging.batching and winnow._batch_increment(contract, judging),
        'rivals': contract.dedupe and winnow._rival_ids(contract, judging),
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
    {% set tests, selected, deletion = [], ['converted.*'], winnow._deletion_of(contract) %}
    {% for field in contract.fields if field.name in judging.lookups and field.severity == 'error' %}
        {% set breaches = winnow._field_breaches(field, field.raw, judging.lookups[field.name]) %}
        {% set told = [] %}
        {% for breach in winnow._breach_branches(field.name, breaches) %}
            {% do told.append(winnow._detail_has(breach[1])) %}
        {% endfor %}
        {% set is_passed_by = [field.sql ~ ' is null', winnow._exemption(contract, field)] | select | join(' or ') %}
        {% set has_changed = winnow._case([[is_passed_by, 'false'],
            [breaches[-1][0], 'not (' ~ told | join(' or ') ~ ')']], told[-1]) %}
        {% do selected.append(has_changed ~ ' as _lookup_' ~ loop.index) %}
        {% do tests.append('_lookup_' ~ loop.index) %}
    {% endfor %}
    {% for judge, branch in winnow._row_branches(contract, judging.lookups) %}
        {% do selected.append(winnow._case([branch]) ~ ' as ' ~ judge.column) %}
        {% if judge.severity == 'error' %}
            {% do tests.append('(' ~ judge.column ~ ' is not null) <> ' ~ winnow._detail_has(branch[1])) %}
        {% endif %}
    {% endfor %}
    {% if deletion %}{% do tests.append(deletion ~ ' <> ' ~ winnow._detail_has(winnow._deletion_words())) %}{% endif %}

    {# Without CORRECTED, so that a row which has it differs. #}
    {% set warnings = judging.warnings | rejectattr('reason', 'eq', 'CORRECTED') | list %}
    {% do selected.extend(winnow._field_warnings_again(contract, judging.lookups, warnings)) %}
    {% do tests.append('not (' ~ winnow._dialect().same(winnow._every_reason(warnings, '_first_warning_'), 'warnings')
        ~ ')') %}
    {% if is_corrected %}{% do tests.append("all_reasons like '%INVALID_CORRECTION%'") %}{% endif %}

    {% set unused = ['inputs', 'corrected'] + winnow._layer_names() + judging.corrections[1:] %}
    {% set ctes = dict(winnow._ctes_without(judging.ctes, unused),
        converted=winnow._select(['*'], winnow._built_rows(this, contract, judging)),
        checked=winnow._select(selected, 'converted', judging.lookups.values() | map(attribute='join') | list),
        judged=winnow._select(['*'] + winnow._first_places(warnings, '_first_warning_'), 'checked')) %}
    {% set found = [winnow._select(['input_id'], 'judged', ['where ' ~ tests | join('\nor ')])] %}
    {% if is_corrected %}{% do found.append(winnow._select(['_input_id'], 'corrections_given')) %}{% endif %}
    {{ return(winnow._query(winnow._ctes_until(ctes, 'judged'), winnow._union(found))) }}
{% endmacro %}

{# The detail columns of rounding and of the fields that only warn, for a row that no longer has its text. What the text
   alone decides is taken from the row's `warnings`. Where that reason could also come from a lookup or a rule, it is
   left out, so that the row differs. #}
{% macro _field_warnings_again(contract, lookups, warnings) %}
    {% set changing, selected = [], [] %}
    {% for judge in winnow._judges(contract) if 'column' in judge or judge.name in lookups %}
        {% do changing.append(judge.reason) %}
    {% endfor %}
    {% for cause in warnings if 'field' in cause or cause.detail == '_rounding' %}
        {% set field = cause.get('field') in lookups and winnow._find_column(contract.fields, cause.field) %}
        {% set unless = field and winnow._exemption(contract, field) %}
        {% set holds = field.sql ~ ' is not null and ' ~ lookups[field.name].lacks
            ~ (' and not ' ~ unless if unless else '') if field
            else 'false' if cause.reason in changing
            else 'position(' ~ winnow._literal(',' ~ cause.reason ~ ',') ~ " in ',' || warnings || ',') > 0" %}
        {% do selected.append(winnow._case([[holds, 'true']]) ~ ' as ' ~ cause.detail) %}
    {% endfor %}
    {{ return(selected) }}
{% endmacro %}

{# Whether the words of a literal are one of the parts of reject_detail. #}
{% macro _detail_has(words) %}
    {{ return("case when reject_detail is null then false else position('; ' || " ~ words
        ~ " || '; ' in '; ' || reject_detail || '; ') > 0 end") }}
{% endmacro %}

{# Inputs that compete for a key which a stale input had or now has. They are ranked again with it. #}
{% macro _rival_ids(contract, judging) %}
    {% set increments, dedupe, key = winnow._dialect().increments(), contract.dedupe, contract.dedupe.key_sql %}
    {% set ctes = winnow._ctes_until(winnow._judging_stale(judging), 'converted') %}
    {% do ctes.update(stale_keys=winnow._union([
        increments.rows_with_ids(key, this, 'winnow_stale'), winnow._select(key, 'converted'),
    ])) %}
    {{ return(winnow._query(ctes, winnow._select(['input_id'], winnow._built_rows(this, contract, judging),
        ['where (reject_reason is null or duplicate_of is not null'
            ~ (" or reject_reason = 'DELETED')" if dedupe.delete_when else ')'),
        'and ' ~ increments.is_among(key, 'stale_keys')]), ['given'])) }}
{% endmacro %}
