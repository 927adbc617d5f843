{% macro spark___dialect() %}
    {{ return({
        'quote': winnow._spark_quote,
        'literal': winnow._spark_literal,
        'length': winnow._char_length,
        'matches': winnow._spark_matches,
        'replace': winnow._spark_replace,
        'extract': winnow._spark_extract,
        'listed': winnow._spark_listed,
        'insisted': winnow._spark_insisted,

        'cast': winnow._spark_cast,
        'try_cast': winnow._spark_try_cast,
        'printed': winnow._spark_printed,
        'is_canonical': winnow._spark_is_canonical,
        'same': winnow._spaceship_same,

        'is_finite': winnow._below_infinity,
        'is_nan': winnow._prints_as_nan,
        'mean': winnow._split_mean,
        'sample_deviation': winnow._spark_sample_deviation,
        'series': winnow._spark_series,

        'parse_instant': winnow._assembled_instant,
        'parse_time': winnow._assembled_time,
        'weekday': winnow._numbered_weekday,
        'to_utc': winnow._spark_to_utc,
        'add_time': winnow._spark_add_time,
        'truncate': winnow._spark_truncate,
        'seconds_between': winnow._spark_seconds_between,

        'constants': winnow._values_list,
        'storage': winnow._spark_storage,
        'delete': winnow._spark_delete,
        'is_read_only': winnow._never,

        'columns': winnow._spark_columns,
        'describe': winnow._spark_describe,
        'type_name': winnow._spark_type_name,
        'has_catalogs': false,
        'builds_listed_columns': false,
        'describes_queries': true,
        'storage_keys': ['file_format'],
        'streamed_as': 'as',
    }) }}
{% endmacro %}
