{% macro _read_field(entry, position, contract_where) %}
    {% set is_named = entry is mapping and entry.get('name') is string %}
    {% set where = contract_where ~ ', field ' ~ (winnow._shown(entry.name) if is_named else position) %}
    {% for key in (entry if entry is mapping else []) if winnow._matched(' ?[0-9]+\\)', key | string) %}
        {% do winnow._refuse(where, 'YAML split the `type` at its comma. Put it in quotes: "decimal(12,2)".') %}
    {% endfor %}
    {% set given = winnow._read_mapping(entry, [
        'name', 'from', 'description', 'type', 'required', 'null_values', 'min', 'max', 'above', 'below',
        'values', 'ignore_case', 'pattern', 'min_length', 'max_length', 'references',
        'formats', 'decimal_mark', 'thousands_mark', 'reason', 'max_missing', 'sensitive',
    ], where) %}
    {% for key in ['values', 'null_values'] if key in entry and entry[key] is none %}
        {% do winnow._read_texts([none], where, key) %}
    {% endfor %}

    {% set name = winnow._read_field_name(given.name, where) %}
    {% set spelling = winnow._read_spelling(given, where) %}
    {% set ignore_case = winnow._read_flag(given.ignore_case, where, 'ignore_case') %}
    {{ return({
        'where': where,
        'name': name,
        'description': given.description,
        'sql': winnow._made(name),
        'raw': winnow._made('raw_' ~ name),
        'from': name if given['from'] is none else winnow._read_text(given['from'], where, 'from'),
        'spelling': spelling,
        'required': winnow._read_flag(given.required, where, 'required'),
        'sensitive': winnow._read_flag(given.sensitive, where, 'sensitive'),
        'bounds': winnow._read_bounds(given, spelling.type, where),
        'allowed': winnow._read_allowed(given['values'], spelling.type, ignore_case, where),
        'ignore_case': ignore_case,
        'limits': winnow._read_text_limits(given, where),
        'references': none if given.references is none
            else winnow._read_reference(given.references, name, where ~ ', references'),
        'max_missing': none if given.max_missing is none
            else winnow._read_limit(given.max_missing, where, 'max_missing'),
        'reason': 'INVALID_' ~ name | upper | replace(',', '_') if given.reason is none
            else winnow._read_reason(given.reason, where),
    }) }}
{% endmacro %}

{% macro _read_field_name(name, where) %}
    {% do winnow._read_text(name, where, 'name') %}
    {% if name | lower in ['input_id'] + winnow._verdict_names() or (name | lower).startswith(('raw_', '_')) %}
        {% do winnow._refuse(where, 'that `name` is reserved, as are input_id, ' ~ winnow._verdict_names() | join(', ')
            ~ ", raw_* and _*. Choose another, and add `from: '" ~ name ~ "'`.") %}
    {% endif %}
    {{ return(name) }}
{% endmacro %}

{% macro _read_allowed(values, type, ignore_case, where) %}
    {% if ignore_case and (values is none or type != 'text') %}
        {% do winnow._refuse(where, '`ignore_case` applies only to the `values` of a text field. Remove it. '
            ~ 'In a `pattern`, begin with (?i).') %}
    {% endif %}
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

{% macro _read_reference(entry, name, where) %}
    {% set given = winnow._read_mapping(entry, ['lookup', 'field'], where) %}
    {{ return({
        'lookup': winnow._read_text(given.lookup, where, 'lookup', 'a name that is passed to classify in `lookups`'),
        'field': name if given.field is none else winnow._read_text(given.field, where, 'field'),
    }) }}
{% endmacro %}
