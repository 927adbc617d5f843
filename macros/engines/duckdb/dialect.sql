{# A suite's checks share no scan here, since DuckDB then skips what its statistics settle. #}
{% macro duckdb__winnow_dialect() %}
    {{ return(dict(
        winnow.default__winnow_dialect(),
        length=winnow._plain_length,
        matches=winnow._duckdb_matches,
        matches_column=winnow._duckdb_matches_column,
        is_blank=winnow._duckdb_is_blank,
        replace=winnow._duckdb_replace,
        rewrite=winnow._duckdb_replace,
        extract=winnow._duckdb_extract,
        joined=winnow._concat_ws,
        listed=winnow._string_agg,
        digest=winnow._md5,
        from_hex=winnow._duckdb_from_hex,
        value_or_error=winnow._error_if_owed,

        cast=winnow._duckdb_cast,
        try_cast=winnow._duckdb_try_cast,
        is_text=winnow._duckdb_is_text,
        shortest=winnow._duckdb_shortest,
        once=winnow._duckdb_once,
        shortcuts=winnow._duckdb_shortcuts,

        is_finite=winnow._duckdb_is_finite,
        is_nan=winnow._duckdb_is_nan,
        mean=winnow._duckdb_mean,
        series=winnow._duckdb_series,
        is_suspect=winnow._is_in_suspect_block,
        block_and_bit=winnow._duckdb_block_and_bit,

        parse_instant=winnow._duckdb_parse_instant,
        parse_time=winnow._duckdb_parse_time,
        weekday=winnow._duckdb_weekday,
        to_utc=winnow._duckdb_to_utc,
        add_time=winnow._duckdb_add_time,
        truncate=winnow._duckdb_truncate,
        seconds_between=winnow._duckdb_seconds_between,

        is_read_only=winnow._duckdb_is_read_only,
        exists=winnow._duckdb_exists,
        columns=winnow._duckdb_columns,
        describe=winnow._duckdb_describe,
        type_name=winnow._duckdb_type_name,

        written_for='duckdb',
        is_preview=false,
        name_case='kept',
        increments=winnow._duckdb_increments,
        describes_queries=true,
        streamed_as='as not materialized',
        kept_as='as materialized',
    )) }}
{% endmacro %}
