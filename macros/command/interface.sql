{# All that the `winnow` command asks of the package, which src/dbt_winnow/package.py calls. The command refuses
   another version than its own, so raise both with any change to what an entry takes or gives. #}
{% macro _interface() %}
    {{ return({
        'version': 7,
        'families': winnow._families,
        'owner': winnow._owner_of,
        'written_contract': winnow._written_contract,
        'contract': winnow._contract,
        'drafted_contract': winnow._drafted_contract,
        'column_types': winnow._column_types,
        'texts': winnow._column_texts,
        'judging': winnow._drafted_judging,
        'routed_columns': winnow._columns_to_list,
        'builds_listed_columns': winnow._builds_listed_columns,
        'checks': winnow._checks_of,
        'proof_plan': winnow._proof_plan,
        'member': winnow._member_to_break,
        'evidence': winnow._evidence,
        'sensitive_names': winnow._sensitive_names,
        'name_keys': winnow._name_keys,
        'without_values': winnow._without_values,
        'verdicts': winnow._verdicts_of_table,
        'batches': winnow._batches_of_table,
        'history': winnow._history,
        'history_obstacle': winnow._history_obstacle,
    }) }}
{% endmacro %}

{% macro _owner_of(node) %}
    {{ return(winnow._owner_name(node.owner) if node.resource_type == 'exposure' else winnow._owner(node, node)) }}
{% endmacro %}

{# `landed` are the names of the columns of the table that is staged. #}
{% macro _columns_to_list(macro, classified, landed, has_batches) %}
    {{ return(winnow._routed_columns(macro, winnow._contract(classified), winnow._loader_among(landed), has_batches,
        winnow._says_compact(classified))) }}
{% endmacro %}

{% macro _batches_of_table(classified, columns) %}
    {{ return(winnow._finished(winnow._batches_of(winnow._table_with(classified, columns)))) }}
{% endmacro %}

{# What follows FROM for a classified table of either form, with its verdicts and the texts of those fields. #}
{% macro _verdicts_of_table(classified, columns, fields) %}
    {% set names = winnow._packed_names({'fields': fields}) %}
    {{ return(winnow._finished(winnow._having(winnow._table_with(classified, columns), names).sql)) }}
{% endmacro %}

{% macro _table_with(relation, names) %}
    {% set columns = [] %}
    {% for name in names %}{% do columns.append({'name': name}) %}{% endfor %}
    {{ return({'sql': relation, 'node': none, 'columns': columns}) }}
{% endmacro %}

{% macro _loader_among(names) %}
    {{ return(winnow._loader_names() | select('in', names | map('lower') | list) | list) }}
{% endmacro %}

{% macro _builds_listed_columns() %}
    {{ return(winnow._dialect().builds_listed_columns) }}
{% endmacro %}
