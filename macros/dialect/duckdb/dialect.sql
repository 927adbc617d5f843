{% macro duckdb___dialect() %}
    {{ return({
        'quote': winnow._duckdb_quote,
        'literal': winnow._duckdb_literal,
        'length': winnow._duckdb_length,
        'matches': winnow._duckdb_matches,
        'replace': winnow._duckdb_replace,
        'abort': winnow._duckdb_abort,

        'cast': winnow._duckdb_cast,
        'try_cast': winnow._duckdb_try_cast,
        'is_canonical': winnow._duckdb_is_canonical,
        'same': winnow._duckdb_same,
        'is_finite': winnow._duckdb_is_finite,

        'parse_instant': winnow._duckdb_parse_instant,
        'parse_time': winnow._duckdb_parse_time,
        'weekday': winnow._duckdb_weekday,
        'to_utc': winnow._duckdb_to_utc,
        'add_time': winnow._duckdb_add_time,

        'columns': winnow._duckdb_columns,
        'streamed_as': 'as not materialized',
    }) }}
{% endmacro %}
