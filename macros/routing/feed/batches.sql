{% macro batches(classified) %}
    {% if not execute %}{{ return(winnow._add_hooks('batches')) }}{% endif %}
    {% if winnow._states_input('batches', classified) %}{{ return('') }}{% endif %}
    {% set where = winnow._routing_model('batches') %}
    {% set table = winnow._classified_table(classified, where) %}
    {% if table.columns is not none and not winnow._has_statuses(table) %}
        {% do winnow._refuse(where, table.label ~ ' does not judge batches. Give its contract `batches`, '
            ~ 'such as batches: {max_rejected: 0.05}, and build it again.') %}
    {% endif %}
    {{ return(winnow._replacing(winnow._batches_of(table), 'batch_id', where)) }}
{% endmacro %}

{# Whether batches are on in a classified table. #}
{% macro _has_statuses(table) %}
    {% if table.columns is not none or not winnow._has_contract(table.node) %}
        {{ return(winnow._seen_columns(table, ['_batch_status']) | length > 0) }}
    {% endif %}
    {{ return(winnow._contract(table.node).batches is not none
        or modules.re.search('\\bdecisions\\s*=', table.node.raw_code) is not none) }}
{% endmacro %}

{% macro _batches_of(classified) %}
    {{ return(winnow._batches_sql(winnow._having(classified, ['reject_detail']).sql,
        winnow._loader_columns(classified))) }}
{% endmacro %}

{# `loader` are the loader's columns that the classified table has. #}
{% macro _batches_sql(classified, loader) %}
    {% set sql = winnow._dialect() %}
    {% set file = sql.in_code_order(sql.cast('_file', 'text')) %}
    {% set columns = {
        'batch_id': '_batch_id',
        'file': winnow._files_in_words('min(' ~ file ~ ')', 'max(' ~ file ~ ')') if '_file' in loader
            else sql.cast('null', 'text'),
        'loaded_at': 'max(_loaded_at)' if '_loaded_at' in loader else sql.cast('null', 'timestamp'),
        'status': 'max(_batch_status)',
        'problem': "max(case when _batch_status <> 'accepted' then _batch_detail end)",
        'input_rows': 'count(*)',
        'faulty_rows': 'count(case when ' ~ winnow._has_own_fault() ~ ' then 1 end)',
        'clean_rows': 'count(*) - count(reject_reason)',
    } %}
    {% set selected = [] %}
    {% for name, value in columns.items() %}{% do selected.append(value ~ ' as ' ~ winnow._made(name)) %}{% endfor %}
    {{ return(winnow._select(selected, classified, ['group by _batch_id'])) }}
{% endmacro %}

{% macro _files_in_words(first, last) %}
    {{ return(winnow._case([[first ~ ' < ' ~ last, 'concat(' ~ first ~ ", ' and other files')"]], first)) }}
{% endmacro %}
