{# Three queries for the pre-hook: `shape` has the columns of the statuses, `statuses` gives each batch's, and
   `outdated` lists the rows that have another. A batch's figures are the table's, less those of its stale rows, plus
   those of the rows that are judged anew. #}
{% macro _batch_increment(contract, judging) %}
    {% set batching, sql, is_missing, untold = judging.batching, winnow._dialect(), {}, [] %}
    {% for field in batching.watched %}
        {# Only a rejected row keeps its text. A corrected row is always stale, so what is counted of it cancels out. #}
        {% do is_missing.update({field.name: field.sql ~ ' is null and (reject_reason is null or '
            ~ winnow._is_missing(field.raw, field.spelling) ~ ')'}) %}
        {% if field.spelling.default or field.severity == 'warn' or winnow._exemption(contract, field) %}
            {% do untold.append(field) %}
        {% endif %}
    {% endfor %}
    {% set kept = winnow._batch_figures(batching, winnow._has_own_fault(winnow._deletion_of(contract)), is_missing) %}
    {% set sums = [] %}
    {% for figure in ['_rows'] + kept | list %}{% do sums.append('sum(' ~ figure ~ ') as ' ~ figure) %}{% endfor %}

    {% set stale, built = winnow._judging_stale(judging), winnow._built_rows(this, contract, judging) %}
    {% set ctes = dict(
        winnow._ctes_until(stale, 'judged'),
        stale_rows=sql.increments().rows_with_ids(['*'], built, 'winnow_stale'),
        changes=winnow._union([
            winnow._batch_parts(batching, built, kept),
            winnow._batch_parts(batching, 'stale_rows', kept, '-'),
            stale.batch_parts,
        ]),
        batch_parts=winnow._regroup(batching.groups, sums, 'changes') ~ '\nhaving sum(_rows) > 0',
    ) %}
    {% for name in judging.statuses[1:] %}{% do ctes.update({name: stale[name]}) %}{% endfor %}
    {# Where the table does not tell which values were missing, every input is counted again. #}
    {% set ctes = winnow._ctes_until(judging.ctes, 'batch_statuses') if untold else ctes %}

    {% set same = [] %}
    {% for name in ['_batch_status', '_batch_detail'] %}
        {% do same.append(sql.same('kept.' ~ name, 'winnow_batches.' ~ name)) %}
    {% endfor %}
    {% set nothing = winnow._case([]) %}
    {{ return({
        'shape': winnow._query({'inputs': judging.ctes.inputs}, winnow._select(
            ['_batch_id as _batch', nothing ~ ' as _batch_status', nothing ~ ' as _batch_detail'], 'inputs',
            ['where false'])),
        'statuses': winnow._query(ctes, winnow._select(['*'], 'batch_statuses'), ['given']),
        'outdated': winnow._select(['input_id'], this ~ ' as kept', [
            'inner join winnow_batches on ' ~ sql.same_key('kept._batch_id', 'winnow_batches._batch'),
            'where not (' ~ same | join(' and ') ~ ')',
        ]),
    }) }}
{% endmacro %}
