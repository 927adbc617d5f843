{# Reads a test's settings from another node, as dbt does when it runs that test. #}

{# An argument with its Jinja worked out. A ref() or source() gives only text, since the running node may not depend on
   it. #}
{% macro _as_dbt_reads(value, deep=true) %}
    {% if value is string %}
        {% set text = '{{ ' ~ value ~ ' }}'
            if winnow._matched('\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*', value) else value %}
        {% if not modules.re.search('\\{[{%#]', text) %}{{ return(value) }}{% endif %}
        {% set unlinked = "{% set ref, source = winnow._unlinked, winnow._unlinked %}" %}
        {% set lone = winnow._matched('(?s:\\{\\{-?((?:(?!\\}\\}.*\\{\\{).)*?)-?\\}\\})', text) %}
        {% set is_typed = lone and not modules.re.search('\\|\\s*as_(native|number|bool)\\s*$', lone.group(1)) %}
        {% set rendered = render(unlinked ~ ('{{ toyaml(' ~ lone.group(1) ~ ') }}' if is_typed else text)) %}
        {{ return(fromyaml(rendered) if lone else rendered) }}
    {% elif not deep or not (value is sequence or value is mapping) %}
        {{ return(value) }}
    {% endif %}
    {% set items = [] %}
    {% for item in (value.values() if value is mapping else value) %}
        {% do items.append(winnow._as_dbt_reads(item)) %}
    {% endfor %}
    {{ return(dict(zip(value, items)) if value is mapping else items) }}
{% endmacro %}

{# A table under a test's `where`. Projects override dbt's macro for that, and it reads the running node's config. #}
{% macro _filtered_as_tested(table, where) %}
    {% if not where %}{{ return(table | string) }}{% endif %}
    {% set own = config.get('where') %}
    {% do winnow._set_config('where', where) %}
    {% set filtered = get_where_subquery(table) %}
    {% do winnow._set_config('where', own) %}
    {{ return(filtered) }}
{% endmacro %}

{% macro _unlinked() %}
    {{ return('a table ' ~ varargs ~ kwargs) }}
{% endmacro %}
