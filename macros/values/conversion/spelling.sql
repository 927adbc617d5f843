{# A type and how its sender writes it, from a contract field or the arguments of `converts`. #}
{% macro _read_spelling(given, where) %}
    {% set spelling = winnow._read_type('text' if given.get('type') is none else given.type, where) %}
    {% set is_number = spelling.kind in ['bigint', 'decimal', 'double'] %}
    {% for key, applies in [
        ['formats', spelling.kind in ['date', 'timestamp']], ['decimal_mark', is_number], ['thousands_mark', is_number],
    ]
        if given.get(key) is not none and not applies %}
        {% do winnow._refuse(where,
            '`' ~ key ~ '` does not apply to the type ' ~ spelling.type ~ '. Remove it, or set `type`.') %}
    {% endfor %}

    {% set formats = [] %}
    {% for format in ([] if given.get('formats') is none else winnow._read_texts(given.formats, where, 'formats')) %}
        {% do formats.append(winnow._read_format(format, where)) %}
    {% endfor %}

    {# A number among a numeric field's null_values stands for that value in every spelling. #}
    {% set nulls = [] if given.get('null_values') in [none, []]
        else winnow._read_list(given.null_values, where, 'null_values') %}
    {% set numbers, texts = [], [] %}
    {% for value in nulls %}
        {% if is_number and value is number and value is not boolean %}
            {% do numbers.append(winnow._read_constant(value, spelling.type, where, 'null_values')) %}
        {% else %}
            {% do texts.append(winnow._read_texts([value], where, 'null_values')[0] | trim) %}
        {% endif %}
    {% endfor %}
    {{ return(dict(
        spelling,
        formats=formats,
        null_texts=texts,
        null_numbers=numbers,
        **winnow._read_marks(given, spelling.kind, where)
    )) }}
{% endmacro %}

{% macro _read_type(written, where) %}
    {% set type = written | string | lower | replace(' ', '') %}
    {% if type in ['text', 'bigint', 'double', 'boolean', 'date', 'timestamp'] %}
        {{ return({'type': type, 'kind': type, 'scale': 0}) }}
    {% endif %}
    {% set size = winnow._matched('decimal\\(([0-9]+),([0-9]+)\\)', type) %}
    {% if not size %}
        {% do winnow._refuse(where, 'unknown `type` ' ~ winnow._shown(written)
            ~ '. Use text, bigint, "decimal(p,s)" in quotes, double, boolean, date or timestamp.') %}
    {% endif %}
    {% set precision, scale = size.groups() | map('int') %}
    {% do winnow._expect(precision in range(1, 39) and scale <= precision, where, 'type', written,
        'a precision from 1 to 38, and a scale no larger') %}
    {{ return({'type': 'decimal(' ~ precision ~ ',' ~ scale ~ ')', 'kind': 'decimal', 'scale': scale}) }}
{% endmacro %}

{% macro _read_marks(given, kind, where) %}
    {% for key in ['decimal_mark', 'thousands_mark'] if given.get(key) is not none %}
        {% set allowed = '[^0-9A-Za-z+\\-' ~ ('\\s]' if key == 'decimal_mark' else ']') %}
        {% do winnow._expect(given[key] is string and winnow._matched(allowed, given[key]), where, key, given[key],
            'one mark in quotes, such as ","') %}
    {% endfor %}
    {% set thousands = given.get('thousands_mark') %}
    {# Whole numbers grouped by dots need no decimal mark at all. #}
    {% set decimal = given.get('decimal_mark') or (none if kind == 'bigint' and thousands == '.' else '.') %}
    {% if decimal == thousands %}
        {% do winnow._refuse(where, "`thousands_mark` and `decimal_mark` are both '" ~ decimal
            ~ "'. Set `decimal_mark` to the one that the sender uses.") %}
    {% endif %}
    {{ return({'decimal_mark': decimal, 'thousands_mark': thousands}) }}
{% endmacro %}
