{# CTEs that end in `decisions`: for each `_key` of a batch, its `_decision`, or else the `_doubt` about it. #}
{% macro _decision_ctes(relation, where) %}
    {% set table = winnow._record_table(relation, where, 'decisions') %}
    {% if not table.sql %}
        {% do winnow._verify_never_used(table, 'decisions', '_batch_detail',
            "_batch_status in ('withdrawn', 'released') or _batch_detail like '%its latest decision%'", where) %}
        {{ return({'decisions': winnow._no_records({'_key': 'text', '_decision': 'text', '_doubt': 'text'})}) }}
    {% endif %}

    {% set mend = 'Decisions have the columns batch_id, decision and decided_at. ' %}
    {% set word = winnow._as_text(winnow._column(table, 'decision', where, mend)) %}
    {% set doubt = winnow._case([
        [winnow._disagree('_word'), "'its latest decisions disagree'"],
        [
            "coalesce(max(_word), '') not in ('release', 'withdraw', 'reset')",
            "concat('its latest decision is \"', coalesce(max(_word), ''), '\", not release, withdraw or reset')",
        ],
    ]) %}
    {{ return({
        'decisions_given': winnow._select([
            winnow._batch_key(winnow._column(table, 'batch_id', where, mend)) ~ ' as _key',
            'lower(' ~ winnow._trimmed(word) ~ ') as _word',
        ] + winnow._record_times(winnow._column(table, 'decided_at', where, mend)), table.sql),
        'latest_decisions': winnow._latest_records('decisions_given', '_key'),
        'decided': winnow._select(['_key', 'max(_word) as _word', doubt ~ ' as _doubt'], 'latest_decisions',
            ['group by _key']),
        'decisions': winnow._select(['_key', 'case when _doubt is null then _word end as _decision', '_doubt'],
            'decided'),
    }) }}
{% endmacro %}

{# A batch's id as the commands write it, whatever the type of its column. #}
{% macro _batch_key(column) %}
    {% set spellings = [winnow._dialect().cast(winnow._as_type(column, 'bigint'), 'text')] %}
    {% if column.kind != 'bigint' %}
        {% do spellings.append('nullif(' ~ winnow._trimmed(winnow._as_text(column)) ~ ", '')") %}
    {% endif %}
    {{ return('coalesce(' ~ spellings | join(', ') ~ ", 'null')") }}
{% endmacro %}
