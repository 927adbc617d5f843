{# CTEs that end in `corrections`, one row an input, so that joining to it repeats nothing.
   `inputs` is {sql, id, texts}: the raw rows, their input_id, and the original text of fields by their names. #}
{% macro _correction_ctes(fields, table, inputs, where) %}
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
        [winnow._disagree('_text'), "concat('the corrections of ', _field, ' disagree')"],
    ]) %}

    {% set ctes = winnow._counting_corrections(table, inputs, where) %}
    {% set proposed = winnow._shared().get('asked', {}).get('proposed') %}
    {% if proposed %}{% do ctes.update(winnow._proposing(proposed, ctes | list | last)) %}{% endif %}
    {{ return(dict(
        ctes,
        corrected_cells=winnow._regroup(['_input_id', '_field'], ['max(_text) as _text', problem ~ ' as _problem'],
            ctes | list | last),
        corrections=winnow._regroup(['_input_id'], [
            'min(_problem) as _correction_problem', 'min(case when _problem is null then _field end) as _correction',
        ] + per_field, 'corrected_cells'),
    )) }}
{% endmacro %}

{# The same, for the CTE `inputs` of a classified model. #}
{% macro _correcting_inputs(contract, corrections, where) %}
    {% set table, texts = winnow._record_table(corrections, where, 'corrections'), {} %}
    {% if not table.sql %}
        {% do winnow._verify_never_used(table, 'corrections', 'warnings',
            winnow._was_corrected() ~ " or all_reasons like '%INVALID_CORRECTION%'", where) %}
    {% endif %}
    {% for field in contract.fields %}{% do texts.update({field.name: field.raw}) %}{% endfor %}
    {{ return(winnow._correction_ctes(contract.fields, table, {'sql': 'inputs', 'id': 'input_id', 'texts': texts},
        where)) }}
{% endmacro %}

{# CTEs from `corrections_given` to the last, which has those that count. #}
{% macro _counting_corrections(table, inputs, where) %}
    {% if not table.sql %}
        {{ return({
            'corrections_given': winnow._no_records({'_input_id': 'bigint', '_field': 'text', '_text': 'text'}),
        }) }}
    {% endif %}
    {% set mend = 'Corrections have the columns input_id, field and corrected_text. ' %}
    {% set selected, ctes = [
        winnow._as_input_id(winnow._column(table, 'input_id', where, mend), table) ~ ' as _input_id',
        'lower(' ~ winnow._trimmed(winnow._as_text(winnow._column(table, 'field', where, mend))) ~ ') as _field',
        winnow._as_text(winnow._column(table, 'corrected_text', where, mend)) ~ ' as _text',
    ], {'corrections_given': none} %}
    {% set optional = winnow._seen_columns(table, ['original_text', 'corrected_at']) %}

    {% if 'original_text' in optional %}
        {% do selected.append(winnow._as_text(winnow._column(table, 'original_text', where)) ~ ' as _original') %}
        {% set cells = [] %}
        {% for name, text in inputs.texts.items() %}
            {% do cells.append(['_field = lower(' ~ winnow._literal(name) ~ ')', text]) %}
        {% endfor %}
        {# A seed cannot tell empty text from NULL. #}
        {% do ctes.update(fitting_corrections=winnow._select(['corrections_given.*'], inputs.sql, [
            'inner join corrections_given on ' ~ inputs.id ~ ' = corrections_given._input_id',
            "where coalesce(_original, '') = coalesce(" ~ winnow._case(cells, '_original') ~ ", '')",
        ])) %}
    {% endif %}
    {% if 'corrected_at' in optional %}
        {% do selected.extend(winnow._record_times(winnow._column(table, 'corrected_at', where))) %}
        {% do ctes.update(latest_corrections=winnow._latest_records(ctes | list | last, '_input_id, _field')) %}
    {% endif %}
    {{ return(dict(ctes, corrections_given=winnow._select(selected, table.sql))) }}
{% endmacro %}

{# Of a row of a classified table. #}
{% macro _was_corrected() %}
    {{ return("concat(warnings, ',') like 'CORRECTED,%'") }}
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
