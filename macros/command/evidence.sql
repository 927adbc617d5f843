{# The query of a check's evidence, for `winnow report`: failing rows, or for a chart the passing groups too.
   A check that names no clock gets `as_of`, that of the run which is reported.
   If `most` is 0, it counts the rows or groups that there are to show. #}
{% macro _evidence(model, request, as_of, most) %}
    {% set arguments, chart = dict(request.arguments), request.descriptor.chart %}
    {% if 'as_of' in arguments and arguments.as_of is none %}{% do arguments.update(as_of=as_of) %}{% endif %}
    {% set plan = winnow._plan(dict(request, arguments=arguments), winnow._tested_table(model),
        winnow._this_node().name) %}
    {% set failing_first = 'order by case when _problem is null then 1 else 0 end' %}
    {% set ctes, final = plan.ctes, plan.final ~ '\nlimit ' ~ most %}
    {% if most == 0 %}
        {% set ctes = dict(ctes, to_show=plan.final if chart == 'rows' else winnow._select(['*'], 'judged')) %}
        {% set final = winnow._select(['count(*)'], 'to_show') %}
    {% elif chart in ['groups', 'terms'] %}
        {% set final = winnow._select(['*'], 'judged',
            [failing_first ~ (', _period desc' if chart == 'terms' else ''), 'limit ' ~ most]) %}
    {% elif chart in ['band', 'shares'] %}
        {% set names, same = [], [] %}
        {% for column in plan.by %}
            {% do names.append(winnow._quote(column.name)) %}
            {% do same.append(winnow._dialect().same_key('shown.' ~ names[-1], 'points._by_' ~ loop.index)) %}
        {% endfor %}
        {% set ctes = dict(
            ctes,
            points=plan.series,
            shown=winnow._select(['*'], 'judged', [([failing_first] + names) | join(', '), 'limit ' ~ most]),
        ) %}
        {% set final = winnow._select(['shown.*', 'points._at', 'points._value']
            + (['points._baseline_share'] if chart == 'shares' else []),
            'shown', ['left join points on ' ~ (same | join(' and ') or 'true')]) %}
    {% endif %}
    {{ return(winnow._finished(winnow._query(ctes, final, plan.streamed))) }}
{% endmacro %}
