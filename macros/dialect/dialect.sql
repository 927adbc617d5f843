{# The engine's SQL, as a dict of macros. Each engine has one folder beside this file,
   which defines `<adapter>___dialect` with the same entries as the others. #}
{% macro _dialect() %}
    {{ return(adapter.dispatch('_dialect', 'winnow')()) }}
{% endmacro %}

{% macro default___dialect() %}
    {% do winnow._refuse('The target', "there is no dialect for the adapter '" ~ adapter.type()
        ~ "', and guessed SQL could alter values. Use a DuckDB target.") %}
{% endmacro %}
