{# NaN is above infinity on the engines that use this. #}
{% macro _below_infinity(number) %}
    {% set sql = winnow._dialect() %}
    {{ return('abs(' ~ sql.cast(number, 'double') ~ ') < ' ~ sql.cast("'Infinity'", 'double')) }}
{% endmacro %}

{% macro _prints_as_nan(value) %}
    {{ return('coalesce(lower(' ~ winnow._dialect().cast(value, 'text') ~ ") in ('nan', '-nan'), false)") }}
{% endmacro %}

{# For an avg() that errs more with more rows. Four-byte floats add up exactly as doubles, and what they leave is too
   small to err. #}
{% macro _split_mean(number) %}
    {% set sql = winnow._dialect() %}
    {% set held = 'case when abs(' ~ number ~ ') < ' ~ sql.cast("'1e38'", 'double') ~ ' then ' ~ number ~ ' else 0 * '
        ~ number ~ ' end' %}
    {% set coarse = sql.cast('cast(' ~ held ~ ' as float)', 'double') %}
    {{ return('(avg(' ~ coarse ~ ')\n    + avg(' ~ number ~ ' - ' ~ coarse ~ '))') }}
{% endmacro %}
