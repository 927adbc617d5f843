{% macro _spark_sample_deviation(number) %}
    {{ return('stddev_samp(' ~ number ~ ')') }}
{% endmacro %}

{% macro _spark_series(count) %}
    {{ return('range(' ~ count ~ ') as steps (_step)') }}
{% endmacro %}
