{# The counts of several of a suite's row checks from one reading of the table. They are turned into rows by a join,
   since an engine may read a CTE anew for each branch of a union. #}
{% macro _shared_scan(members, table) %}
    {% set problems, names, measures, rows, counts, examples = [], [], [], [], [], [] %}
    {% for member in members %}
        {% set place = member.place %}
        {% do names.append('_problem_' ~ place) %}
        {% do problems.append(member.problem ~ ' as ' ~ names[-1]) %}
        {% do measures.extend([
            'count(' ~ names[-1] ~ ') as _count_' ~ place, 'min(' ~ names[-1] ~ ') as _example_' ~ place,
        ]) %}
        {% do rows.append(member.labels + [place]) %}
        {% do counts.append(['place = ' ~ place, '_count_' ~ place]) %}
        {% do examples.append(['place = ' ~ place, '_example_' ~ place]) %}
    {% endfor %}
    {# Leaving the sound rows out of the aggregates halves the time. #}
    {% set is_unsound = 'where ' ~ names | join(' is not null or ') ~ ' is not null' %}
    {{ return(winnow._query(
        {'judged': winnow._select(problems, table.sql), 'measured': winnow._select(measures, 'judged', [is_unsound])},
        winnow._select(
            winnow._member_labels() + [
                winnow._case(counts) ~ ' as failure_count', winnow._case(examples) ~ ' as problem', 'place',
            ],
            winnow._dialect().constants(rows, winnow._member_labels() + ['place']), ['cross join measured']),
    )) }}
{% endmacro %}
