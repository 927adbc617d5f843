{# The version of the macros that the `winnow` command calls. It refuses a package whose number is not its own. #}
{% macro _interface() %}
    {{ return(2) }}
{% endmacro %}
