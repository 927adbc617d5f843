{# A gate is a `reject_rate` that can fail and is given `rejected`. It holds back only a clean table that depends on both. #}
{% macro _verify_gate(classified, rejected, where) %}
    {% set materialized = winnow._this_node().config.materialized %}
    {% set is_live = materialized in ['view', 'ephemeral'] %}
    {% if not classified.node or (rejected is not none and not is_live) or not winnow._has_gate(classified.node) %}{{ return(none) }}{% endif %}
    {% if is_live %}
        {% do winnow._refuse(where, 'reject_rate is a gate on this model, but a clean ' ~ materialized ~ ('' if materialized == 'view' else ' view')
            ~ ' would show a bad batch anyway. Set `materialized: table`, or take `rejected` out of reject_rate.') %}
    {% endif %}
    {% do exceptions.warn('winnow: ' ~ where ~ ": the reject_rate gate cannot hold this model back. Give accepted() the same model: rejected=ref('...').") %}
{% endmacro %}

{% macro _has_gate(classified) %}
    {% for node in graph.nodes.values() if node.get('attached_node') == classified.unique_id and node.config.severity | lower == 'error' %}
        {% set given = node.test_metadata.kwargs %}
        {% set entries = {'reject_rate': [{'reject_rate': given}], 'suite': given.get('checks')}.get(winnow._test_of(node)) %}
        {% for entry in (entries if entries is sequence else []) if entry is mapping and entry.get('severity', 'error') | lower == 'error' %}
            {% set arguments = entry.get('reject_rate') or entry.get('winnow.reject_rate') %}
            {% if arguments is mapping and arguments.get('rejected') %}{{ return(true) }}{% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
