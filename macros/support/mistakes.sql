{# A mistake stops the node at once. Between `_collect_mistakes` and `_report_mistakes` it is only noted, so that one
   run shows all of a contract's. #}

{% macro _refuse(where, message) %}
    {% set noted = winnow._collector().get('_winnow_mistakes') %}
    {% if noted is none %}{% do exceptions.raise_compiler_error('winnow: ' ~ where ~ ': ' ~ message) %}{% endif %}
    {% do noted.append(where ~ ': ' ~ message) %}
    {{ return(none) }}
{% endmacro %}

{% macro _collector() %}
    {{ return(context if dbt_version.startswith('1.') else winnow._shared()) }}
{% endmacro %}

{# Without a dialect nothing can be read, so that is found out first. #}
{% macro _collect_mistakes() %}
    {% do winnow._dialect() %}
    {% do winnow._collector().update(_winnow_mistakes=[]) %}
{% endmacro %}

{% macro _report_mistakes(where) %}
    {% set collector, lines = winnow._collector(), [] %}
    {% set noted = (collector.get('_winnow_mistakes') or []) | unique(case_sensitive=true) | list %}
    {% do collector.update(_winnow_mistakes=none) %}
    {% for mistake in noted %}
        {% do lines.append('\n- ' ~ (mistake[where | length + 2:] if mistake.startswith((where ~ ', ', where ~ ': '))
            else mistake)) %}
    {% endfor %}
    {% if noted %}
        {% do exceptions.raise_compiler_error('winnow: '
            ~ (noted[0] if noted | length == 1 else where ~ ' has ' ~ noted | length ~ ' mistakes:' ~ lines | join)) %}
    {% endif %}
{% endmacro %}
