{# Prints the held batches of each classified model that was built, or whose batches model was built or did not pass. #}
{% macro _print_held_batches(built, outcomes, has_errors) %}
    {% set listings = {} %}
    {% for outcome in outcomes if outcome.status in ['fail', 'warn'] %}
        {% set node = winnow._tested_node(outcome.node) %}
        {% if node and winnow._calls(node, 'batches') and not winnow._is_ephemeral(node) %}
            {% for parent in winnow._parents(node) if winnow._has_contract(parent) %}
                {% do listings.update({parent.unique_id: node}) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {# A view is not read if it may be what failed. #}
    {% set readable = built | selectattr('winnow')
        | rejectattr('config.materialized', 'in', ['ephemeral', 'view'] if has_errors else ['ephemeral']) | list %}
    {% for node in readable if node.winnow.get('has_batches') %}
        {% do listings.update({node.unique_id: node}) %}
    {% endfor %}
    {% for node in readable %}
        {% for stated in node.winnow.get('inputs', []) if stated.macro == 'batches' %}
            {% do listings.update({stated.input: node}) %}
        {% endfor %}
    {% endfor %}

    {% for unique_id, node in listings.items() %}
        {% set table = winnow._node_table(node) %}
        {% set batches = table.sql if node.unique_id != unique_id
            else '(\n' ~ winnow._batches_of(table) ~ '\n) as batches' %}
        {% if winnow._may_have(table, ['_batch_id', '_batch_status', '_batch_detail'] if node.unique_id == unique_id
            else ['batch_id', 'file', 'status', 'problem', 'input_rows', 'faulty_rows']) %}
            {% do winnow._print_held(winnow._label(winnow._node(unique_id)), batches) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro _print_held(name, batches) %}
    {% set id = 'coalesce(' ~ winnow._dialect().cast('batch_id', 'text') ~ ", 'null') as _id" %}
    {% set held = run_query(winnow._finished(winnow._select(
        [id, winnow._made('file'), 'input_rows', 'faulty_rows', 'problem'], batches,
        ['where ' ~ winnow._made('status') ~ " = 'held'", 'order by batch_id desc nulls last']))).rows %}
    {% set command, lines = 'winnow batches ' ~ winnow._shell_word(name), [] %}
    {% for id, file, rows, faulty, problem in held[:10] %}
        {% do lines.extend([
            winnow._printable('batch ' ~ id ~ (', ' ~ file if file else '') ~ ' (' ~ rows ~ ' rows, ' ~ faulty
                ~ ' with a fault): ' ~ problem),
            '    To let it through: ' ~ command ~ ' --release ' ~ winnow._shell_word(id),
            '    To set it aside:   ' ~ command ~ ' --withdraw ' ~ winnow._shell_word(id),
        ]) %}
    {% endfor %}
    {% if held | length > 10 %}{% do lines.append('`' ~ command ~ '` lists the others.') %}{% endif %}
    {% if held %}
        {% do log('winnow: ' ~ winnow._printable(name) ~ ' holds back ' ~ held | length
            ~ (' batch\n' if held | length == 1 else ' batches\n') ~ winnow._indented(lines | join('\n')), info=true) %}
    {% endif %}
{% endmacro %}

{% macro _print_stranded(node) %}
    {% set count, name = node.winnow.stranded, winnow._label(node) %}
    {% do log('winnow: ' ~ winnow._printable(name) ~ ' has ' ~ count ~ ' stranded correction'
        ~ (', whose row' if count == 1 else 's, whose rows') ~ ' came again with the same text in a later batch\n'
        ~ '    To carry ' ~ ('it' if count == 1 else 'them') ~ ' over: winnow correct ' ~ winnow._shell_word(name)
        ~ ' --carry', info=true) %}
{% endmacro %}

{# Text that stays one word when it is pasted into a shell. #}
{% macro _shell_word(value) %}
    {% set text = winnow._printable(value) %}
    {{ return(text if winnow._matched('[A-Za-z0-9_.:-]+', text) else "'" ~ text | replace("'", "'\\''") ~ "'") }}
{% endmacro %}
