{# Reads a test's settings from another node, as dbt does when it runs that test. #}

{# An argument with its Jinja worked out. A ref() or source() gives only text, since the running node may not depend on it. #}
{% macro _as_dbt_reads(value, deep=true) %}
    {% if value is string %}
        {% set text = '{{ ' ~ value ~ ' }}' if modules.re.fullmatch('\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*', value) else value %}
        {% if not modules.re.search('\\{[{%#]', text) %}{{ return(value) }}{% endif %}
        {% set unlinked = "{% set ref, source = 'ref'.format, 'source'.format %}" %}
        {% set lone = modules.re.fullmatch('(?s)\\{\\{-?((?:(?!\\}\\}.*\\{\\{).)*?)-?\\}\\}', text) %}
        {% set is_typed = lone and not modules.re.search('\\|\\s*as_(native|number|bool)\\s*$', lone[1]) %}
        {% set rendered = render(unlinked ~ ('{{ toyaml(' ~ lone[1] ~ ') }}' if is_typed else text)) %}
        {{ return(fromyaml(rendered) if lone else rendered) }}
    {% elif not deep or value is not sequence %}
        {{ return(value) }}
    {% endif %}
    {% set items = [] %}
    {% for item in (value.values() if value is mapping else value) %}{% do items.append(winnow._as_dbt_reads(item)) %}{% endfor %}
    {{ return(dict(zip(value, items)) if value is mapping else items) }}
{% endmacro %}

{# A table under a test's `where`. Projects override dbt's macro for that, and it reads the running node's config. #}
{% macro _filtered_as_tested(table, where) %}
    {% if not where %}{{ return(table | string) }}{% endif %}
    {% set extra = config.model.config.extra %}
    {% set own = extra.get('where') %}
    {% do extra.update(where=where) %}
    {% set filtered = get_where_subquery(table) %}
    {% do extra.pop('where') if own is none else extra.update(where=own) %}
    {{ return(filtered) }}
{% endmacro %}
