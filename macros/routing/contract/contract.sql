{# The checked contract of a classified model: {where, description, version, fields, references, rules, dedupe,
   batches}. #}
{% macro _contract(node) %}
    {{ return(winnow._checked_contract(*winnow._given_contract(node))) }}
{% endmacro %}

{% macro _checked_contract(written, where) %}
    {% do winnow._collect_mistakes() %}
    {% set contract = winnow._read_contract(written, where) %}
    {% do winnow._report_mistakes(where) %}
    {{ return(contract) }}
{% endmacro %}

{# [the contract as it is written, its name for messages] #}
{% macro _given_contract(node) %}
    {% if winnow._in_unit_test() %}
        {% set name = winnow._this_node().tested_node_unique_id.split('.')[2] %}
        {% set given = var('winnow_contract', none) %}
        {% if given is none %}
            {% do winnow._refuse('The unit test of ' ~ name,
                "dbt hides `meta` from unit tests. Put an anchor on the contract "
                ~ '(`data_contract: &contract`) and add this line to the unit test:\n    overrides: {vars: '
                ~ '{winnow_contract: *contract}}') %}
        {% endif %}
        {{ return([given, 'The contract of ' ~ name]) }}
    {% endif %}
    {% if not winnow._has_contract(node) %}
        {% do winnow._refuse('The model ' ~ node.name,
            'it has no contract. Add one to the classified model in its YAML:\n'
            ~ '    config: {meta: {data_contract: {fields: [{name: order_id, type: bigint, required: true}]}}}') %}
    {% endif %}
    {{ return([winnow._written_contract(node), 'The contract of ' ~ winnow._label(node)]) }}
{% endmacro %}

{% macro _written_contract(node) %}
    {{ return(winnow._meta(node).get('data_contract')) }}
{% endmacro %}

{% macro _has_contract(node) %}
    {{ return(node is not none and winnow._written_contract(node) is not none) }}
{% endmacro %}

{% macro _read_contract(written, where) %}
    {% set given = winnow._read_mapping(written, [
        'version', 'description', 'fields', 'references', 'rules', 'dedupe', 'batches',
    ], where) %}
    {% if given is none %}{% do winnow._report_mistakes(where) %}{% endif %}
    {% set fields, references, rules = [], [], [] %}
    {% for entry in winnow._read_list(given.fields, where, 'fields') %}
        {% set field = winnow._read_field(entry, loop.index, where) %}
        {% if field and winnow._find_column(fields, field.name) %}
            {% do winnow._refuse(field.where, 'the name is used twice, and letter case does not tell columns apart. '
                ~ 'Rename one, and use `from` for its raw column.') %}
        {% elif field %}
            {% do fields.append(field) %}
        {% endif %}
    {% endfor %}
    {% for entry in ([] if given.references in [none, []]
        else winnow._read_list(given.references, where, 'references')) %}
        {% do references.append(winnow._read_row_reference(entry, loop.index, fields, where)) %}
    {% endfor %}
    {% for entry in ([] if given.rules in [none, []] else winnow._read_list(given.rules, where, 'rules')) %}
        {% do rules.append(winnow._read_rule(entry, loop.index, where)) %}
    {% endfor %}
    {% set contract = {
        'where': where,
        'description': given.description,
        'version': 1 if given.version is none else winnow._read_count(given.version, where, 'version'),
        'fields': fields,
        'references': references | select | list,
        'rules': rules | select | list,
        'dedupe': none if given.dedupe is none else winnow._read_dedupe(given.dedupe, fields, where ~ ', dedupe'),
        'batches': winnow._read_batches(given.batches, where ~ ', batches')
            if given.batches is not none or fields | selectattr('max_missing') | list else none,
    } %}
    {% if fields | selectattr('spelling.round') | list %}
        {% do winnow._reserve_reasons(contract, ['ROUNDED'], 'a field has `round`') %}
    {% endif %}
    {% if winnow._deletion_of(contract) %}
        {% do winnow._reserve_reasons(contract, ['DELETED'], 'there is a `delete_when`') %}
    {% endif %}
    {{ return(contract) }}
{% endmacro %}

{# All that gives a row a reason, in order. Each has a `reason` and a `severity`. #}
{% macro _judges(contract) %}
    {{ return(contract.fields + contract.references + contract.rules) }}
{% endmacro %}

{# These names are free in a contract that does not use the feature. #}
{% macro _reserve_reasons(contract, reasons, feature) %}
    {% for given in winnow._judges(contract) if given.reason in reasons %}
        {% do winnow._refuse(contract.where, 'winnow gives the reason ' ~ given.reason ~ ' itself where ' ~ feature
            ~ '. Choose another name.') %}
    {% endfor %}
{% endmacro %}

{% macro _verdict_names() %}
    {{ return(['reject_reason', 'all_reasons', 'reject_detail', 'duplicate_of', 'warnings']) }}
{% endmacro %}

{% macro _builtin_reasons() %}
    {{ return(['MALFORMED_INPUT', 'INVALID_CORRECTION', 'DUPLICATE']) }}
{% endmacro %}

{% macro _read_reason(reason, where) %}
    {% if not winnow._read_text(reason, where, 'reason', 'a name such as INVALID_AMOUNT') %}
        {{ return(none) }}
    {% endif %}
    {% do winnow._expect(',' not in reason, where, 'reason', reason,
        'it without a comma, which separates reasons in all_reasons') %}
    {{ return(winnow._expect(reason not in winnow._builtin_reasons() + ['CORRECTED'], where, 'reason', reason,
        'another name, since winnow gives this one itself')) }}
{% endmacro %}

{% macro _read_severity(severity, where) %}
    {{ return('error' if severity is none
        else winnow._read_choice(severity | lower, where, 'severity', ['error', 'warn'])) }}
{% endmacro %}

{% macro _read_rule(entry, position, contract_where) %}
    {% set is_named = entry is mapping and entry.get('reason') is string %}
    {% set where = contract_where ~ ', rule ' ~ (winnow._shown(entry.reason) if is_named else position) %}
    {% set given = winnow._read_mapping(entry, ['reason', 'holds', 'when', 'severity', 'description'], where) %}
    {{ return(given and {
        'reason': winnow._read_reason(given.reason, where),
        'holds': winnow._read_text(given.holds, where, 'holds', 'a SQL condition over the fields'),
        'when': none if given.when is none
            else winnow._read_text(given.when, where, 'when', 'a SQL condition over the fields'),
        'severity': winnow._read_severity(given.severity, where),
        'description': given.description,
        'column': '_rule_' ~ position,
    }) }}
{% endmacro %}

{# The field that a key of the contract names, or none. #}
{% macro _named_field(fields, name, where, key) %}
    {{ return(winnow._find_column(fields, name) or winnow._refuse(where, '`' ~ key ~ "` names '" ~ name
        ~ "', which is not a field. " ~ winnow._suggestion(name, fields | map(attribute='name') | list))) }}
{% endmacro %}
