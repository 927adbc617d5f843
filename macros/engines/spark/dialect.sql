{% macro spark__winnow_dialect() %}
    {{ return(dict(
        winnow.default__winnow_dialect(),
        quote=winnow._spark_quote,
        literal=winnow._spark_literal,
        matches=winnow._spark_matches,
        replace=winnow._spark_replace,
        rewrite=winnow._spark_rewrite,
        extract=winnow._spark_extract,
        joined=winnow._concat_ws,
        listed=winnow._spark_listed,
        digest=winnow._md5,
        from_hex=winnow._conv_from_hex,
        value_or_error=winnow._spark_value_or_error,

        cast=winnow._spark_cast,
        try_cast=winnow._spark_try_cast,
        printed=winnow._spark_printed,
        is_text=winnow._spark_is_text,
        shortest=winnow._spark_shortest,
        once=winnow._spark_once,
        shortcuts=winnow._spark_shortcuts,
        same=winnow._spaceship_same,

        series=winnow._spark_series,
        is_suspect=winnow._is_in_suspect_block,
        block_and_bit=winnow._spark_block_and_bit,

        weekday=winnow._numbered_weekday,
        to_utc=winnow._spark_to_utc,
        to_local=winnow._spark_to_local,
        add_time=winnow._spark_add_time,
        truncate=winnow._spark_truncate,
        seconds_between=winnow._spark_seconds_between,

        storage=winnow._spark_storage,
        delete=winnow._spark_delete,
        columns=winnow._spark_columns,
        describe=winnow._spark_describe,
        type_name=winnow._spark_type_name,

        written_for='spark',
        name_case='kept',
        has_catalogs=false,
        describes_queries=true,
        checks_per_scan=40,
        storage_keys=['file_format'],
    )) }}
{% endmacro %}
