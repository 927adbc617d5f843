{# What `winnow batches`, `rejects` and `correct` need of a classified model. They set `asked` in what the model shares,
   as {built, proposed}, and compile it. `built` is its table, and `proposed` are corrections to try. #}

{% macro _answer_command(contract, judging) %}
    {% set built = winnow._built_rows(winnow._shared().asked.built, contract, judging) %}
    {% set batching, ctes = judging.batching, judging.ctes %}
    {% set is_corrected = 'corrections' in ctes %}
    {% set selected = ['input_id'] %}
    {% for field in contract.fields %}
        {% do selected.append(field.raw ~ ' as _original_' ~ loop.index) %}
        {% do selected.append((winnow._quote('_text_' ~ field.name) if is_corrected else field.raw)
            ~ ' as _current_' ~ loop.index) %}
    {% endfor %}
    {% set texts = 'corrected' if is_corrected else 'inputs' %}
    {% set answers = {
        'texts': winnow._query(winnow._ctes_until(ctes, texts), winnow._select(selected, texts), ['inputs']),
        'built': built,
        'is_mendable': winnow._has_own_fault() ~ ' and not ' ~ winnow._is_set_aside() if batching
            else "reject_reason <> 'DUPLICATE' and not " ~ winnow._is_deleted(),
        'batch_ids': batching and winnow._query({
            'inputs': ctes.inputs, 'ids': winnow._select(['distinct _batch_id'], 'inputs'),
        }, winnow._select([winnow._batch_key(batching.id) ~ ' as _key'], 'ids')),
        'batches': batching and winnow._listed_batches(batching, built, judging.loader),
        'stranded': batching and is_corrected and winnow._stranded_sql(contract, judging, built),
    } %}
    {% for name, sql in answers.items() %}
        {% do winnow._shared().setdefault('answers', {}).update({name: winnow._finished(sql) if sql else none}) %}
    {% endfor %}
{% endmacro %}

{# The batches as they were last built, each with its `_key`, and the `_decision` that the next build would follow. #}
{% macro _listed_batches(batching, built, loader) %}
    {% set key = winnow._batch_key(dict(batching.id, sql='batch_id')) %}
    {% set decision = "coalesce(_decision, case when _doubt is not null then 'unclear' end)" if batching.decisions
        else winnow._case([]) %}
    {{ return(winnow._query(
        dict(batching.decisions, listed=winnow._batches_sql(built, loader)),
        winnow._select(['listed.*', key ~ ' as _key', decision ~ ' as _decision'], 'listed',
            [batching.decisions and 'left join decisions on decisions._key = ' ~ key]))) }}
{% endmacro %}

{# CTEs in which `proposed`, rows of the SQL constants input_id, field and text, stand in for the `recorded` ones. #}
{% macro _proposing(proposed, recorded) %}
    {% set sql = winnow._dialect() %}
    {% set same_cell = winnow._select(['1'], 'proposed',
        ['where proposed._input_id = recorded._input_id and proposed._field = recorded._field']) %}
    {{ return({
        'proposed': winnow._select(
            [
                sql.cast('_id', 'bigint') ~ ' as _input_id',
                'lower(_name) as _field',
                sql.cast('_new', 'text') ~ ' as _text',
            ],
            sql.constants(proposed, ['_id', '_name', '_new'])),
        'tried_corrections': winnow._union([
            winnow._select(['_input_id', '_field', '_text'], recorded ~ ' as recorded',
                [winnow._call('where not exists ', [same_cell])]),
            winnow._select(['_input_id', '_field', '_text'], 'proposed'),
        ]),
    }) }}
{% endmacro %}
