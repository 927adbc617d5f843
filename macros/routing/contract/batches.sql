{% macro _read_batches(entry, where) %}
    {% set given = (entry is not none
        and winnow._read_mapping(entry, ['max_rejected', 'min_rows', 'from_batch', 'replaces'], where)) or {} %}
    {% set read = {'max_rejected': winnow._read_limit(given.get('max_rejected'), where, 'max_rejected')} %}
    {% for key in ['min_rows', 'from_batch'] %}
        {% do read.update({key: none if given.get(key) is none else winnow._read_count(given[key], where, key)}) %}
    {% endfor %}
    {% do read.update(replaces=none if given.get('replaces') is none
        else winnow._read_choice(given.replaces, where, 'replaces', ['same_file', 'all'])) %}
    {{ return(read) }}
{% endmacro %}

{# A share of a batch's rows as text, or none. #}
{% macro _read_limit(value, where, key) %}
    {{ return(none if value is none else winnow._read_share(value, where, key, 'no batch could break it')) }}
{% endmacro %}
