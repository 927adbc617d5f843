{# The checked contract of a classified model: {where, description, version, fields, rules, dedupe, batches}. #}
{% macro _contract(node) %}
    {% if winnow._in_unit_test() %}
        {% set name = winnow._this_node().tested_node_unique_id.split('.')[2] %}
        {% set given = var('winnow_contract', none) %}
        {% if given is none %}
            {% do winnow._refuse('The unit test of ' ~ name,
                "dbt hides `meta` from unit tests. Put an anchor on the contract "
                ~ '(`data_contract: &contract`) and add this line to the unit test:\n    overrides: {vars: '
                ~ '{winnow_contract: *contract}}') %}
        {% endif %}
        {{ return(winnow._read_contract(given, 'The contract of ' ~ name)) }}
    {% endif %}
    {% if not winnow._has_contract(node) %}
        {% do winnow._refuse('The model ' ~ node.name,
            'it has no contract. Add one to the classified model in its YAML:\n'
            ~ '    config: {meta: {data_contract: {fields: [{name: order_id, type: bigint, required: true}]}}}') %}
    {% endif %}
    {{ return(winnow._read_contract(winnow._written_contract(node), 'The contract of ' ~ winnow._label(node))) }}
{% endmacro %}

{% macro _written_contract(node) %}
    {{ return(winnow._meta(node).get('data_contract')) }}
{% endmacro %}

{% macro _has_contract(node) %}
    {{ return(node is not none and winnow._written_contract(node) is not none) }}
{% endmacro %}

{% macro _read_contract(written, where) %}
    {% set given = winnow._read_mapping(written, ['version', 'description', 'fields', 'rules', 'dedupe', 'batches'],
        where) %}
    {% set fields, rules, names = [], [], [] %}
    {% for entry in winnow._read_list(given.fields, where, 'fields') %}
        {% set field = winnow._read_field(entry, loop.index, where) %}
        {% if field.name | lower in names %}
            {% do winnow._refuse(field.where, 'the name is used twice, and letter case does not tell columns apart. '
                ~ 'Rename one, and use `from` for its raw column.') %}
        {% endif %}
        {% do fields.append(field) %}
        {% do names.append(field.name | lower) %}
    {% endfor %}
    {% for entry in ([] if given.rules in [none, []] else winnow._read_list(given.rules, where, 'rules')) %}
        {% do rules.append(winnow._read_rule(entry, loop.index, where)) %}
    {% endfor %}
    {{ return({
        'where': where,
        'description': given.description,
        'version': 1 if given.version is none else winnow._read_count(given.version, where, 'version'),
        'fields': fields,
        'rules': rules,
        'dedupe': none if given.dedupe is none else winnow._read_dedupe(given.dedupe, fields, where ~ ', dedupe'),
        'batches': winnow._read_batches(given.batches, where ~ ', batches')
            if given.batches is not none or fields | selectattr('max_missing') | list else none,
    }) }}
{% endmacro %}

{% macro _verdict_names() %}
    {{ return(['reject_reason', 'all_reasons', 'reject_detail', 'duplicate_of', 'warnings']) }}
{% endmacro %}

{% macro _builtin_reasons() %}
    {{ return(['MALFORMED_INPUT', 'INVALID_CORRECTION', 'DUPLICATE']) }}
{% endmacro %}

{% macro _read_reason(reason, where) %}
    {% do winnow._read_text(reason, where, 'reason', 'a name such as INVALID_AMOUNT') %}
    {% do winnow._expect(',' not in reason, where, 'reason', reason,
        'it without a comma, which separates reasons in all_reasons') %}
    {{ return(winnow._expect(reason not in winnow._builtin_reasons() + ['CORRECTED'], where, 'reason', reason,
        'another name, since winnow gives this one itself')) }}
{% endmacro %}

{% macro _read_rule(entry, position, contract_where) %}
    {% set is_named = entry is mapping and entry.get('reason') is string %}
    {% set where = contract_where ~ ', rule ' ~ (winnow._shown(entry.reason) if is_named else position) %}
    {% set given = winnow._read_mapping(entry, ['reason', 'holds', 'when', 'severity', 'description'], where) %}
    {{ return({
        'reason': winnow._read_reason(given.reason, where),
        'holds': winnow._read_text(given.holds, where, 'holds', 'a SQL condition over the fields'),
        'when': none if given.when is none
            else winnow._read_text(given.when, where, 'when', 'a SQL condition over the fields'),
        'severity': winnow._read_choice('error' if given.severity is none else given.severity | lower, where,
            'severity', ['error', 'warn']),
        'description': given.description,
        'column': '_rule_' ~ position,
    }) }}
{% endmacro %}

{% macro _read_dedupe(entry, fields, where) %}
    {% set given = winnow._read_mapping(entry, ['key', 'keep', 'order_by'], where) %}
    {% set dedupe = {'where': where, 'key': [], 'key_sql': [], 'order_by': [],
        'texts': ['_file'] + fields | selectattr('spelling.kind', 'eq', 'text') | map(attribute='name') | list} %}
    {% for key, others in [['key', []], ['order_by', ['input_id'] + winnow._loader_names()]]
        if key == 'key' or given[key] is not none %}
        {% for name in winnow._read_texts(given[key], where, key) %}
            {% set field = winnow._find_column(fields, name) %}
            {% if not field and name not in others %}
                {% do winnow._refuse(where, '`' ~ key ~ "` names '" ~ name ~ "', which is not a field. "
                    ~ winnow._suggestion(name, fields | map(attribute='name') | list)) %}
            {% endif %}
            {% do dedupe[key].append(field.name if field else name) %}
            {% if key == 'key' %}{% do dedupe.key_sql.append(field.sql) %}{% endif %}
        {% endfor %}
    {% endfor %}
    {% do dedupe.update(keep=winnow._read_choice(given.keep, where, 'keep', ['first', 'last', 'highest'])) %}
    {% do winnow._expect(dedupe.order_by or dedupe.keep != 'highest', where, 'order_by', none,
        'the field whose highest value wins') %}
    {{ return(dedupe) }}
{% endmacro %}
