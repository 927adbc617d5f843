{# Returns the query of a check's evidence, for `winnow report`: failing rows, or for a chart the passing groups too. A
   check that names no clock gets `as_of`, that of the run which is reported. If `most` is 0, it gives all the rows
   or groups that there are to show. #}
{% macro _evidence(model, request, as_of, most) %}
    {%- set arguments, table, name = dict(request.arguments), winnow._tested_table(model), winnow._this_node().name %}
    {%- if 'as_of' in arguments and arguments.as_of is none %}
        {%- do arguments.update(as_of=as_of, clock=winnow._as_of({'args': arguments, 'where': name})) %}
    {%- endif %}
    {%- set request = dict(request, arguments=arguments) %}
    {%- set query, chart = winnow._check_query(request, table, name), request.descriptor.chart %}
    {{- return(winnow._restore_newlines(winnow._charted_query(request, table, query, most)
        if most and chart in ['band', 'shares'] else winnow._evidence_query(query, chart, most))) }}
{%- endmacro %}

{% macro _evidence_query(query, chart, most) %}
    {{- query.ctes }}
{{ query.final if chart == 'rows' else 'select * from judged' }}
    {%- if most and chart != 'rows' %} order by {{ winnow._worst_first(query) }}
        {{- ', _period desc' if chart == 'terms' }}
    {%- endif %}{{ ' limit ' ~ most if most }}
{%- endmacro %}

{% macro _worst_first(query) -%}
    case when _problem is null then 1 else 0 end{{ ', ' ~ query.rank ~ ' desc' if 'rank' in query }}
{%- endmacro %}

{# Writes a query of the worst groups, each with its `_place`, once for each point of its chart. #}
{% macro _charted_query(request, table, query, most) %}
    {%- set sql, is_band = winnow._dialect(), request.descriptor.chart == 'band' %}
    {%- set names = winnow._map(query.by | map(attribute='name') | list, winnow._quote) %}
    {%- set groups %}
placed as (
    select *, row_number() over (order by {{ ([winnow._worst_first(query)] + names) | join(', ') }}) as _place
    from judged
)
    {%- endset %}
    {%- if is_band %}
        {#- Only the groups that are shown have their past judged. #}
        {%- set rows -%}
            {{ table.sql }}
            {%- for column in query.by %} {{ 'inner join shown_groups on' if loop.first else 'and' }}
                {{ sql.same_key(column.sql, '_shown_' ~ loop.index) }}
            {%- endfor %}
        {%- endset -%}
with shown as (
{{ query.ctes }},{{ groups }}
select * from placed where _place <= {{ most }}
),
shown_groups as (select {% for name in names %}{{ name }} as _shown_{{ loop.index }}, {% endfor %}1 as _one from shown),
points as (
{{ winnow._past_query(request, dict(table, sql=rows), query.where, winnow._periods_in_record()).ctes }}
select {% for name in names %}{{ name }} as _by_{{ loop.index }}, {% endfor %}_period as _at, _observed as _value,
    {{ winnow._band_edges(request.test) }}, _problem is not null as _fails,
    _baseline_periods >= {{ request.arguments.min_baseline }} as _has_baseline
from judged where _observed is not null
)
    {%- else %}
{{- query.ctes }},{{ groups }},
shown as (select * from placed where _place <= {{ most }}),
points as ({{ query.series }})
    {%- endif %}
select shown.*, _at, _value, {{ '_floor, _ceiling, _fails, _has_baseline' if is_band else '_baseline_share' }}
from shown
left join points
    {%- for name in names %} {{ 'on' if loop.first else 'and' }}
    {{ sql.same_key('shown.' ~ name, 'points._by_' ~ loop.index) }}
    {%- else %} on true{% endfor %}
{%- endmacro %}
