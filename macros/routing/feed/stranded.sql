{# A correction is stranded when its row comes again under a new input_id, and the old row gives way. #}

{% macro _gave_way() %}
    {{ return('(' ~ winnow._is_set_aside() ~ " or reject_reason = 'DUPLICATE')") }}
{% endmacro %}

{# A query of each `input_id`, `_field` and `_text` that would carry one on. `built` is the classified table. #}
{% macro _stranded_sql(contract, judging, built) %}
    {% set sql, texts = winnow._dialect(), contract.fields | map(attribute='raw') | list %}
    {% set same = [] %}
    {% for text in texts %}{% do same.append(sql.same_key('inputs.' ~ text, 'mended_texts.' ~ text)) %}{% endfor %}
    {% set is_mended = winnow._call('input_id in ', [winnow._select(['_input_id'], 'corrected_cells')]) %}
    {% set successors = [
        'later._twin = earlier._twin', 'later._turn = earlier._turn', 'later._arrival > earlier._arrival',
        'not later._is_aside',
        judging.batching.file and "(earlier._batch_status <> 'replaced' or later._file = earlier._file)",
    ] %}

    {# Rows of one batch that have the same text are paired in their order, so that each keeps its own correction. #}
    {% set ctes = dict(
        winnow._ctes_until(judging.ctes, 'corrected_cells'),
        mended_texts=winnow._regroup(texts, ['min(input_id) as _twin'], 'inputs', ['where ' ~ is_mended]),
        twins=winnow._select(
            ['input_id', '_twin', 'row_number() over (partition by _twin, _batch_id order by input_id) as _turn',
                ('input_id' if judging.is_ordered else '_batch_id') ~ ' as _arrival']
                + (['_file'] if judging.batching.file else []),
            'inputs', ['inner join mended_texts', winnow._indented('on ' ~ same | join('\nand '))]),
        built=winnow._select(['input_id', '_batch_status', winnow._is_set_aside() ~ ' as _is_aside',
            winnow._gave_way() ~ ' as _gave_way'], built),
        placed=winnow._select(['twins.*', '_batch_status', '_is_aside', '_gave_way'], 'twins',
            ['inner join built on twins.input_id = built.input_id']),
        carried=winnow._select([
            'later.input_id', 'cells._field', 'cells._text',
            'row_number() over (partition by later.input_id, cells._field order by earlier._arrival desc) as _recency',
        ], 'placed as earlier', [
            'inner join corrected_cells as cells on earlier.input_id = cells._input_id',
            'inner join placed as later',
            winnow._indented('on ' ~ successors | select | join('\nand ')),
            'where earlier._gave_way and cells._problem is null',
        ]),
    ) %}
    {% set has_own = winnow._select(['1'], 'corrected_cells as own',
        ['where own._input_id = carried.input_id and own._field = carried._field']) %}
    {{ return(winnow._query(ctes, winnow._select(['input_id', '_field', '_text'], 'carried',
        [winnow._call('where _recency = 1 and not exists ', [has_own])]), ['inputs'])) }}
{% endmacro %}

{# In the model's post-hook, which has its ephemeral parents. The end of the run prints the count. #}
{% macro _count_stranded(query) %}
    {% set may_be_stranded = 'where ' ~ winnow._gave_way() ~ ' and ' ~ winnow._was_corrected() %}
    {% set built = winnow._widened(this, ['warnings']) if winnow._shared().is_compact else this %}
    {% if run_query(winnow._finished(winnow._select(['1'], built, [may_be_stranded, 'limit 1']))).rows %}
        {% set counting = 'select count(*) from (\n' ~ query ~ '\n) as stranded' %}
        {% do winnow._shared().update(
            stranded=run_query(winnow._with_parents(counting, winnow._ephemeral_parents()))[0][0] | int) %}
    {% endif %}
{% endmacro %}
