{% macro doris___dialect() %}
    {{ return({
        'quote': winnow._backtick_quote,
        'literal': winnow._backslash_literal,
        'length': winnow._char_length,
        'matches': winnow._doris_matches,
        'replace': winnow._doris_replace,
        'extract': winnow._doris_extract,
        'listed': winnow._doris_listed,
        'insisted': winnow._doris_insisted,

        'cast': winnow._doris_cast,
        'try_cast': winnow._doris_try_cast,
        'printed': winnow._doris_printed,
        'is_canonical': winnow._doris_is_canonical,
        'same': winnow._spaceship_same,

        'is_finite': winnow._below_infinity,
        'is_nan': winnow._prints_as_nan,
        'mean': winnow._split_mean,
        'sample_deviation': winnow._doris_sample_deviation,
        'series': winnow._doris_series,

        'parse_instant': winnow._assembled_instant,
        'parse_time': winnow._assembled_time,
        'weekday': winnow._numbered_weekday,
        'to_utc': winnow._doris_to_utc,
        'add_time': winnow._doris_add_time,
        'truncate': winnow._doris_truncate,
        'seconds_between': winnow._doris_seconds_between,

        'constants': winnow._doris_constants,
        'storage': winnow._doris_storage,
        'delete': winnow._plain_delete,
        'is_read_only': winnow._never,

        'columns': winnow._doris_columns,
        'describe': winnow._doris_describe,
        'type_name': winnow._doris_type_name,
        'has_catalogs': false,
        'builds_listed_columns': true,
        'describes_queries': false,
        'storage_keys': ['replication_num', 'properties'],
        'streamed_as': 'as',
    }) }}
{% endmacro %}
