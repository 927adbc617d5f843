{# Judges each row of the CTE `inputs` or `corrected` by itself, as {ctes, causes, warnings, is_missing}. The CTEs end
   in `judged`, and `is_missing` has a condition for each field with a `max_missing`. #}
{% macro _judging_rows(contract, known, loader, source) %}
    {% set is_corrected, ctes, is_missing = source == 'corrected', {}, {} %}
    {% set trims, typed, problems, causes = [], [], [], [] %}
    {% for field in contract.fields %}
        {% set text = winnow._quote('_text_' ~ field.name) if is_corrected else field.raw %}
        {% set trimmed = winnow._reuses_trimmed(field) and winnow._quote('_trimmed_' ~ field.name) %}
        {% if trimmed %}{% do trims.append(winnow._quickly_trimmed(text) ~ ' as ' ~ trimmed) %}{% endif %}
        {% set problem = winnow._field_problem(field, text, trimmed, known.get(field.name)) %}
        {% do typed.append(winnow._field_value(field, text, trimmed) ~ ' as ' ~ field.sql) %}
        {% if field.max_missing %}
            {% do is_missing.update({field.name: winnow._is_missing(text, field.spelling, trimmed)}) %}
        {% endif %}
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
    {% if trims %}{% do ctes.update(trimmed=winnow._select(['*'] + trims, source, once)) %}{% endif %}
    {% do ctes.update(
        converted=winnow._select(['*'] + typed, 'trimmed' if trims else source, once),
        checked=winnow._select(['converted.*'] + problems, 'converted',
            known.values() | map(attribute='join') | list + once),
        judged=winnow._select(['*', winnow._first_reason(causes) ~ ' as _reason']
            + winnow._first_places(causes, '_first_cause_') + winnow._first_places(warnings, '_first_warning_'),
                'checked', once),
    ) %}
    {{ return({'ctes': ctes, 'causes': causes, 'warnings': warnings, 'is_missing': is_missing}) }}
{% endmacro %}
