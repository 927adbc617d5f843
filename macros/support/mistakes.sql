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

{# True if they were not being collected already. The caller must then report them. #}
{% macro _collect_mistakes() %}
    {% set collector = winnow._collector() %}
    {% if collector.get('_winnow_mistakes') is not none %}{{ return(false) }}{% endif %}
    {% do collector.update(_winnow_mistakes=[]) %}
    {{ return(true) }}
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
