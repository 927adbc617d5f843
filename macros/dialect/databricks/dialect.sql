{# A SQL warehouse refuses most of Spark's settings. #}
{% macro databricks__winnow_dialect() %}
    {{- return(dict(
        winnow.spark__winnow_dialect(),
        storage=winnow._no_storage,
        delete=winnow._plain_delete,

        written_for='databricks',
        is_preview=true,
        has_catalogs=true,
        storage_keys=[],
        set_up='',
    )) }}
{%- endmacro %}
