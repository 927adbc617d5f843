{# CTEs that end in `corrections`, one row an input, so that joining to it repeats nothing. #}
{% macro _correction_ctes(fields, table, where) %}
    {% set mend = 'Corrections have the columns input_id, field and corrected_text. ' %}
    {% set given = winnow._select([
        winnow._as_input_id(winnow._column(table, 'input_id', where, mend), table) ~ ' as _input_id',
        'lower(' ~ winnow._trimmed(winnow._as_text(winnow._column(table, 'field', where, mend))) ~ ') as _field',
        winnow._as_text(winnow._column(table, 'corrected_text', where, mend)) ~ ' as _text',
    ], table.sql) %}

    {% set names, per_field = [], [] %}
    {% for field in fields %}
        {% do names.append('lower(' ~ winnow._literal(field.name) ~ ')') %}
        {% set is_usable = '_field = ' ~ names[-1] ~ ' and _problem is null' %}
        {% do per_field.append('count(case when ' ~ is_usable ~ ' then 1 end) as '
            ~ winnow._quote('_corrects_' ~ field.name)) %}
        {% do per_field.append('max(case when ' ~ is_usable ~ ' then _text end) as '
            ~ winnow._quote('_correction_of_' ~ field.name)) %}
    {% endfor %}
    {% set problem = winnow._case([
        ['_field is null', "'a correction names no field'"],
        [
            '_field not in (' ~ names | join(', ') ~ ')',
            "concat('a correction names ', _field, ', which is not a field')",
        ],
        [
            'count(distinct _text) > 1 or count(_text) not in (0, count(*))',
            "concat('the corrections of ', _field, ' disagree')",
        ],
    ]) %}
    {{ return({
        'corrections_given': given,
        'corrected_cells': winnow._select(['_input_id', '_field', 'max(_text) as _text', problem ~ ' as _problem'],
            'corrections_given', ['group by _input_id, _field']),
        'corrections': winnow._select([
            '_input_id', 'min(_problem) as _correction_problem',
            'min(case when _problem is null then _field end) as _correction',
        ] + per_field, 'corrected_cells', ['group by _input_id']),
    }) }}
{% endmacro %}

{# The text to judge, in a query that is joined to `corrections`. #}
{% macro _corrected_text(field, original) %}
    {{ return(winnow._case([[
        'corrections.' ~ winnow._quote('_corrects_' ~ field.name) ~ ' = 1',
        'corrections.' ~ winnow._quote('_correction_of_' ~ field.name),
    ]], original)) }}
{% endmacro %}

{% macro _corrected_sql(fields) %}
    {% set selected = ['inputs.*', 'corrections._correction', 'corrections._correction_problem'] %}
    {% for field in fields %}
        {% do selected.append(winnow._corrected_text(field, 'inputs.' ~ field.raw) ~ ' as '
            ~ winnow._quote('_text_' ~ field.name)) %}
    {% endfor %}
    {{ return(winnow._select(selected, 'inputs',
        ['left join corrections on inputs.input_id = corrections._input_id'])) }}
{% endmacro %}
