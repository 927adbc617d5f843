{# `has_catalogs`: whether a table's name has a database before its schema. `builds_listed_columns`: whether the adapter
   leaves out the columns that a model's YAML does not list.
   `describes_queries`: whether `columns` takes more than a table's name. `storage_keys`: the model configs that say how
   a table is stored, which winnow's own tables follow. `streamed_as`: AS for a CTE that is too large to hold.
   `checks_per_scan`: how many of a suite's row checks share one reading of the table. DuckDB is fastest with one, since
   it then skips what its statistics settle. `increments`: none if the adapter cannot route incrementally. #}
{% macro duckdb___dialect() %}
    {{ return({
        'quote': winnow._duckdb_quote,
        'literal': winnow._duckdb_literal,
        'length': winnow._duckdb_length,
        'matches': winnow._duckdb_matches,
        'fits': winnow._duckdb_fits,
        'is_blank': winnow._duckdb_is_blank,
        'replace': winnow._duckdb_replace,
        'listed': winnow._duckdb_listed,
        'insisted': winnow._duckdb_insisted,

        'cast': winnow._duckdb_cast,
        'try_cast': winnow._duckdb_try_cast,
        'printed': winnow._duckdb_printed,
        'shortest': winnow._duckdb_shortest,
        'once': winnow._duckdb_once,
        'shortcuts': winnow._duckdb_shortcuts,
        'same': winnow._duckdb_same,

        'is_finite': winnow._duckdb_is_finite,
        'is_nan': winnow._duckdb_is_nan,
        'mean': winnow._duckdb_mean,
        'sample_deviation': winnow._duckdb_sample_deviation,
        'series': winnow._duckdb_series,
        'is_suspect': winnow._is_in_suspect_block,
        'block_and_bit': winnow._duckdb_block_and_bit,

        'parse_instant': winnow._duckdb_parse_instant,
        'parse_time': winnow._duckdb_parse_time,
        'weekday': winnow._duckdb_weekday,
        'to_utc': winnow._duckdb_to_utc,
        'add_time': winnow._duckdb_add_time,
        'truncate': winnow._duckdb_truncate,
        'seconds_between': winnow._duckdb_seconds_between,

        'constants': winnow._values_list,
        'storage': winnow._duckdb_storage,
        'delete': winnow._plain_delete,
        'increments': winnow._duckdb_increments,
        'is_read_only': winnow._duckdb_is_read_only,

        'columns': winnow._duckdb_columns,
        'describe': winnow._duckdb_describe,
        'type_name': winnow._duckdb_type_name,
        'has_catalogs': true,
        'builds_listed_columns': false,
        'checks_per_scan': 1,
        'describes_queries': true,
        'storage_keys': [],
        'streamed_as': 'as not materialized',
    }) }}
{% endmacro %}
