{% macro classify(raw, lookups={}, corrections=none) %}
    {% if not execute %}{{ return(winnow._add_hooks('classify')) }}{% endif %}
    {% if winnow._states_input('classify', raw) %}{{ return('') }}{% endif %}
    {% set where = winnow._routing_model('classify') %}
    {% set contract = winnow._contract(winnow._this_node()) %}
    {% set table = winnow._table(raw, where, 'raw') %}
    {% set judging = winnow._judging(contract, table, lookups, corrections, where) %}
    {% set ctes = winnow._classifying_increment(contract, table, judging, where) if winnow._is_incremental_model()
        else judging.ctes %}
    {% set streamed = ['inputs', 'corrected', 'trimmed', 'converted', 'checked', 'judged'] if contract.dedupe else [] %}
    {{ return(winnow._finished(winnow._query(ctes, judging.final, ['given'] + streamed))) }}
{% endmacro %}

{# The query that classifies every input, as {ctes, final}, the `lookups` that it joins and the `loader` columns that it
   passes on. #}
{% macro _judging(contract, table, lookups, corrections, where) %}
    {% set loader = winnow._loader_columns(table, contract.fields | map(attribute='from') | list) %}
    {% do winnow._verify_listed('classify', contract, loader, where) %}
    {% set is_corrected = corrections is not none %}
    {% set known = winnow._lookups(contract, lookups, table, where) %}

    {% set ctes = {} %}
    {% for lookup in known.values() %}{% do ctes.update({lookup.name: lookup.sql}) %}{% endfor %}
    {% do ctes.update(inputs=winnow._inputs_sql(contract, table, loader)) %}
    {% if is_corrected %}
        {% do ctes.update(winnow._correction_ctes(contract.fields, winnow._table(corrections, where, 'corrections'),
            where)) %}
        {% do ctes.update(corrected=winnow._corrected_sql(contract.fields)) %}
    {% endif %}

    {% set trims, typed, problems, causes = [], [], [], [] %}
    {% for field in contract.fields %}
        {% set text = winnow._quote('_text_' ~ field.name) if is_corrected else field.raw %}
        {% set trimmed = winnow._reuses_trimmed(field) and winnow._quote('_trimmed_' ~ field.name) %}
        {% if trimmed %}{% do trims.append(winnow._quickly_trimmed(text) ~ ' as ' ~ trimmed) %}{% endif %}
        {% set problem = winnow._field_problem(field, text, trimmed, known.get(field.name)) %}
        {% do typed.append(winnow._field_value(field, text, trimmed) ~ ' as ' ~ field.sql) %}
        {% if problem %}
            {% do causes.append({'reason': field.reason, 'detail': winnow._quote('_problem_' ~ field.name)}) %}
            {% do problems.append(problem ~ ' as ' ~ causes[-1].detail) %}
        {% endif %}
    {% endfor %}

    {% for rule in contract.rules %}
        {% do problems.append(winnow._case([winnow._rule_branch(rule)]) ~ ' as ' ~ rule.column) %}
    {% endfor %}
    {% do causes.extend(winnow._rule_causes(contract, 'error')) %}
    {% set warnings = ([{'reason': 'CORRECTED', 'detail': '_correction'}] if is_corrected else [])
        + winnow._rule_causes(contract, 'warn') %}
    {% if is_corrected %}
        {% do causes.insert(0, {'reason': 'INVALID_CORRECTION', 'detail': '_correction_problem'}) %}
    {% endif %}
    {% if '_raw_line' in loader %}
        {% do problems.insert(
            0,
            winnow._case([['_raw_line is not null', "'the line could not be split into its columns'"]])
                ~ ' as _line_problem',
        ) %}
        {% do causes.insert(0, {'reason': 'MALFORMED_INPUT', 'detail': '_line_problem'}) %}
    {% endif %}

    {% set once = [winnow._dialect().computed_once] %}
    {% if trims %}{% do ctes.update(trimmed=winnow._select(['*'] + trims, ctes | list | last, once)) %}{% endif %}
    {% do ctes.update(
        converted=winnow._select(['*'] + typed, ctes | list | last, once),
        checked=winnow._select(['converted.*'] + problems, 'converted',
            known.values() | map(attribute='join') | list + once),
        judged=winnow._select(['*', winnow._first_reason(causes) ~ ' as _reason']
            + winnow._first_places(causes, '_first_cause_') + winnow._first_places(warnings, '_first_warning_'),
                'checked', once),
    ) %}
    {% if contract.dedupe %}{% do ctes.update(winnow._dedupe_ctes(contract.dedupe, table)) %}{% endif %}
    {{ return({
        'ctes': ctes,
        'final': winnow._verdicts_sql(contract, causes, warnings, loader),
        'lookups': known,
        'loader': loader,
    }) }}
{% endmacro %}

{# Names the running model for messages. #}
{% macro _routing_model(macro) %}
    {{ return(macro ~ '() in ' ~ winnow._label(winnow._this_node())) }}
{% endmacro %}

{% macro _inputs_sql(contract, table, loader) %}
    {% set id = winnow._column(table, 'input_id', contract.where, 'Build the raw model with winnow.stage(). ') %}
    {# An ephemeral raw model comes from stage(), which has checked its ids. #}
    {% set selected = [(id.sql if id.kind is none else winnow._as_input_id(id, table)) ~ ' as input_id'] + loader %}
    {% for field in contract.fields %}
        {% set column = winnow._column(table, field['from'], field.where, 'Name the raw column in `from`. ') %}
        {% do selected.append(winnow._as_text(column) ~ ' as ' ~ field.raw) %}
    {% endfor %}
    {{ return(winnow._select(selected, table.sql)) }}
{% endmacro %}
