{# None if the entry is too far from a field to be read. #}
{% macro _read_field(entry, position, contract_where) %}
    {% set is_named = entry is mapping and entry.get('name') is string %}
    {% set where = contract_where ~ ', field ' ~ (winnow._shown(entry.name) if is_named else position) %}
    {% set written, split = dict(entry) if entry is mapping else entry, [] %}
    {% for key in (entry if entry is mapping else []) if winnow._matched(' ?[0-9]+\\)', key | string) %}
        {% do winnow._refuse(where, 'YAML split the `type` at its comma. Put it in quotes: "decimal(12,2)".') %}
        {% do split.append(written.pop(key)) %}
    {% endfor %}
    {% set given = winnow._read_mapping(written, [
        'name', 'from', 'description', 'type', 'required', 'null_values', 'default', 'map', 'rewrite',
        'min', 'max', 'above', 'below', 'values', 'ignore_case', 'pattern', 'min_length', 'max_length', 'references',
        'formats', 'timezone', 'ambiguous', 'years_from', 'decimal_mark', 'thousands_mark', 'units', 'negative',
        'percent', 'round', 'reason', 'severity', 'max_missing', 'sensitive',
    ], where) %}
    {% if given is none %}{{ return(none) }}{% endif %}
    {% for key in ['values', 'null_values'] if key in entry and entry[key] is none %}
        {% do winnow._read_texts([none], where, key) %}
    {% endfor %}

    {% set name = winnow._read_field_name(given.name, where) or 'field ' ~ position %}
    {# What depends on an unknown type is not read, since it would all seem wrong. #}
    {% set spelling = not split and winnow._read_spelling(given, where) %}
    {% set ignore_case = winnow._read_flag(given.ignore_case, where, 'ignore_case') %}
    {% if given.required is true and given.default is not none %}
        {% do winnow._refuse(where, 'with a `default` the value is never missing, so `required` could reject nothing. '
            ~ 'Remove one of them.') %}
    {% endif %}
    {% if ignore_case and spelling and given.map is none and (given['values'] is none or spelling.type != 'text') %}
        {% do winnow._refuse(where, '`ignore_case` applies only to the `values` of a text field, and to `map`. '
            ~ 'Remove it. In a `pattern`, begin with (?i).') %}
    {% endif %}
    {{ return({
        'where': where,
        'name': name,
        'description': given.description,
        'sql': winnow._made(name),
        'raw': winnow._made('raw_' ~ name),
        'sources': winnow._read_sources(given['from'], where) if given['from'] is not none
            else [name] if name == given.name else [],
        'spelling': spelling or {'kind': none, 'round': none},
        'required': winnow._read_flag(given.required, where, 'required'),
        'sensitive': winnow._read_flag(given.sensitive, where, 'sensitive'),
        'bounds': spelling and winnow._read_bounds(given, spelling.type, where),
        'allowed': spelling and winnow._read_allowed(given['values'], spelling.type, ignore_case, where),
        'ignore_case': ignore_case,
        'limits': winnow._read_text_limits(given, where),
        'references': none if given.references is none
            else winnow._read_reference(given.references, name, where ~ ', references'),
        'max_missing': none if given.max_missing is none
            else winnow._read_limit(given.max_missing, where, 'max_missing'),
        'reason': 'INVALID_' ~ name | upper | replace(',', '_') if given.reason is none
            else winnow._read_reason(given.reason, where),
        'severity': winnow._read_severity(given.severity, where),
    }) }}
{% endmacro %}

{% macro _read_field_name(name, where) %}
    {% if not winnow._read_text(name, where, 'name') %}{{ return(none) }}{% endif %}
    {% if name | lower in ['input_id'] + winnow._verdict_names() or (name | lower).startswith(('raw_', '_')) %}
        {{ return(winnow._refuse(where, 'that `name` is reserved, as are input_id, '
            ~ winnow._verdict_names() | join(', ') ~ ", raw_* and _*. Choose another, and add `from: '"
            ~ name ~ "'`.")) }}
    {% endif %}
    {{ return(name) }}
{% endmacro %}

{% macro _read_sources(written, where) %}
    {% set names = [] %}
    {% for name in winnow._read_list(written, where, 'from') %}
        {% do names.append(winnow._read_text(name, where, 'from')) %}
    {% endfor %}
    {{ return(names | select | list) }}
{% endmacro %}

{% macro _read_allowed(values, type, ignore_case, where) %}
    {% set allowed = [] if values is none else winnow._read_constants(values, type, where, 'values') %}
    {% set spellings = {} %}
    {% for text in allowed | map(attribute='value') if type == 'text' %}
        {% if not text or text != text | trim %}
            {% do winnow._refuse(where, '`values` holds ' ~ winnow._shown(text)
                ~ ', which trimmed text can never equal. Remove the blank or the spaces.') %}
        {% elif ignore_case and spellings.setdefault(text | lower, text) != text %}
            {% do winnow._refuse(where, "`values` holds both '" ~ spellings[text | lower] ~ "' and '" ~ text
                ~ "', which `ignore_case` cannot tell apart. Keep one.") %}
        {% endif %}
    {% endfor %}
    {{ return(allowed) }}
{% endmacro %}
