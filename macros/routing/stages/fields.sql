{# Returns whether the field's SQL would trim its text more than once. The trimmed text is then a column of its own. #}
{% macro _reuses_trimmed(field) %}
    {%- set spelling, limits = field.spelling, field.limits.values() | reject('none') | list %}
    {{- return(spelling.kind == 'boolean' or spelling.formats or spelling.null_texts or field.ignore_case
        or spelling.has_steps or (spelling.kind != 'text' and limits | length > 1)) }}
{%- endmacro %}

{# Returns what `_reading` gives, for a field with or without steps. `columns` collects those of the CTEs before
   `converted`. #}
{% macro _field_reading(field, text, columns) %}
    {%- set spelling, layers = field.spelling, {'name': field.alias, 'columns': columns} %}
    {%- set trimmed = winnow._reuses_trimmed(field)
        and winnow._as_step_column(layers, 'trimmed', winnow._quickly_trimmed(text)) %}
    {%- if spelling.has_steps %}{{ return(winnow._reading(text, spelling, trimmed, layers)) }}{% endif %}
    {{- return({
        'value': winnow._convert(text, spelling, trimmed),
        'text': trimmed or winnow._trimmed(text),
        'is_missing': winnow._is_missing(text, spelling, trimmed),
        'is_rounded': none,
    }) }}
{%- endmacro %}

{# Returns a field's typed value: NULL when it is missing or does not convert. #}
{% macro _field_value(field, value) %}
    {%- if not (field.ignore_case and field.allowed and field.spelling.kind == 'text') %}
        {{- return(winnow._dialect().sized(value, field.spelling.type)) }}
    {%- endif -%}
case {{ winnow._folded(value, field.allowed | map(attribute='value')) }}
    {%- for allowed in field.allowed %}
    when {{ winnow._folded(allowed.sql, [allowed.value]) }} then {{ allowed.sql }}
    {%- endfor %}
    else {{ winnow._nested(value, 1) }}
end
{%- endmacro %}

{# Returns what a value that converted may break, in order. The lookup is last. #}
{% macro _field_breaches(field, trimmed, lookup) %}
    {%- set is_text = field.spelling.kind == 'text' %}
    {%- set breaches = winnow._bound_breaches(winnow._dialect().in_code_order(field.sql) if is_text else field.sql,
        field.bounds) %}
    {%- if field.allowed %}
        {%- do breaches.append(winnow._set_breach(winnow._is_member(field.sql, field.allowed), field.allowed)) %}
    {%- endif %}
    {%- do breaches.extend(winnow._text_breaches(field.sql if is_text and not field.ignore_case else trimmed,
        field.limits)) %}
    {%- if lookup %}
        {%- do breaches.append([
            lookup.lacks, 'is not in ' ~ field.references.lookup ~ '.' ~ field.references.field,
        ]) %}
    {%- endif %}
    {{- return(breaches) }}
{%- endmacro %}

{# Returns words for the first condition that a field breaks, or none if it has no condition to break. #}
{% macro _field_problem(field, reading, lookup) %}
    {%- set breaches = winnow._field_breaches(field, reading.text, lookup) %}
    {%- set spelling, is_text = field.spelling, field.spelling.kind == 'text' %}
    {%- set may_fail = not is_text or spelling.rewrite %}
    {%- if not (may_fail or field.required or breaches) %}{{ return(none) }}{% endif %}

    {%- set when_null = winnow._literal(field.name ~ ' is missing') if field.required else 'null' %}
    {%- if may_fail %}
        {%- set when_null = winnow._case([[reading.is_missing, when_null]], winnow._literal(field.name ~ ' '
            ~ ('is blank once it is rewritten' if is_text else winnow._conversion_words(spelling)))) %}
    {%- endif %}
    {{- return(winnow._case([[field.sql ~ ' is null', when_null]] + winnow._breach_branches(field.name, breaches))) }}
{%- endmacro %}
