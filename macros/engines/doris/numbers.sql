{# Of one value, Doris gives NaN. #}
{% macro _doris_sample_deviation(number) %}
    {{ return('case when count(' ~ number ~ ') > 1 then stddev_samp(' ~ number ~ ') end') }}
{% endmacro %}

{% macro _doris_series(count) %}
    {{ return('(select number as _step from numbers("number" = "' ~ count ~ '")) as steps') }}
{% endmacro %}
