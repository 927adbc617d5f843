{# NaN is above infinity on the engines that use this. #}
{% macro _below_infinity(number) %}
    {{ return('abs(cast(' ~ number ~ " as double)) < cast('Infinity' as double)") }}
{% endmacro %}

{% macro _prints_as_nan(value) %}
    {{ return('coalesce(lower(' ~ winnow._dialect().cast(value, 'text') ~ ") in ('nan', '-nan'), false)") }}
{% endmacro %}

{# For an avg() that errs more with more rows. Four-byte floats add up exactly as doubles, and what they leave is too small to err. #}
{% macro _split_mean(number) %}
    {% set coarse = 'cast(cast(case when abs(' ~ number ~ ") < cast('1e38' as double) then " ~ number ~ ' else 0 * ' ~ number ~ ' end as float) as double)' %}
    {{ return('(avg(' ~ coarse ~ ')\n    + avg(' ~ number ~ ' - ' ~ coarse ~ '))') }}
{% endmacro %}
