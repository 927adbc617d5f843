{# The engine's SQL, as a dict of macros. Each engine has one folder beside this one, which defines `<adapter>___dialect`
   with the same entries as the others. DuckDB's comments say what each must do. This folder holds what several share. #}
{% macro _dialect() %}
    {% if '_winnow_dialect' in context %}{{ return(context['_winnow_dialect']) }}{% endif %}
    {# By name and not by dispatch, which would give an adapter the dialect of the one that it is derived from. #}
    {% set dialect = winnow.get(adapter.type() ~ '___dialect') %}
    {% if not dialect %}
        {% do winnow._refuse('The target', "there is no dialect for the adapter '" ~ adapter.type()
            ~ "', and guessed SQL could alter values. Use a DuckDB, Doris or Spark target.") %}
    {% endif %}
    {{ return(context.setdefault('_winnow_dialect', dialect())) }}
{% endmacro %}
