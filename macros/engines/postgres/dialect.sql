{% macro postgres__winnow_dialect() %}
    {{ return(dict(
        winnow.default__winnow_dialect(),
        in_code_order=winnow._postgres_in_code_order,
        matches=winnow._postgres_matches,
        replace=winnow._postgres_replace,
        rewrite=winnow._postgres_rewrite,
        extract=winnow._postgres_extract,
        joined=winnow._concat_ws,
        listed=winnow._postgres_listed,
        digest=winnow._md5,
        from_hex=winnow._postgres_from_hex,
        value_or_error=winnow._postgres_value_or_error,

        cast=winnow._postgres_cast,
        try_cast=winnow._postgres_try_cast,
        sized=winnow._postgres_sized,
        printed=winnow._postgres_printed,
        is_text=winnow._postgres_is_text,
        shortest=winnow._postgres_shortest,
        once=winnow._postgres_once,
        same_key=winnow._postgres_same_key,
        extreme=winnow._postgres_extreme,

        rounded=winnow._postgres_rounded,
        mean=winnow._postgres_mean,
        series=winnow._postgres_series,

        weekday=winnow._postgres_weekday,
        day_of_year=winnow._postgres_day_of_year,
        seconds_between=winnow._postgres_seconds_between,

        is_read_only=winnow._postgres_is_read_only,
        exists=winnow._postgres_exists,
        columns=winnow._postgres_columns,
        describe=winnow._postgres_describe,
        type_name=winnow._postgres_type_name,

        written_for='postgres',
        name_case='lower',
        increments=winnow._postgres_increments,
        checks_per_scan=40,
        streamed_as='as not materialized',
        kept_as='as materialized',
        computed_once='offset 0',
    )) }}
{% endmacro %}
