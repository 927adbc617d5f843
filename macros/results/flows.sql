{# For each contract whose models were just built: {node, counts}. A count is [reason, rows], with no reason for the
   accepted rows. #}
{% macro _flows(built, has_errors) %}
    {% set classified, selects, flows = {}, [], [] %}
    {% for node in built %}
        {% for stated in node.get('winnow', {}).get('inputs', []) %}
            {% set parent = node if stated.macro == 'classify'
                else stated.macro == 'rejected' and winnow._node(stated.input) %}
            {% if parent and (parent is sameas node or winnow._is_ephemeral(parent)) %}
                {% do classified.update({parent.unique_id: parent}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for node in classified.values() %}
        {% set verdicts = winnow._verdicts_of(node, built, has_errors) %}
        {% if verdicts %}
            {% do selects.append(winnow._select([flows | length ~ ' as place', 'reject_reason', 'count(*) as inputs'],
                '(' ~ verdicts ~ ') as verdicts', ['group by reject_reason'])) %}
            {% do flows.append({'node': node, 'counts': []}) %}
        {% endif %}
    {% endfor %}
    {% for place, reason, inputs in (run_query(winnow._finished(winnow._union(selects))).rows if selects else []) %}
        {% do flows[place | int].counts.append([reason, inputs | int]) %}
    {% endfor %}
    {{ return(flows) }}
{% endmacro %}

{# The cheapest query of each input's `reject_reason`. A view is read last, and not if it may be what failed. #}
{% macro _verdicts_of(classified, built, has_errors) %}
    {% set tables = built | rejectattr('config.materialized', 'in', ['view', 'ephemeral']) | list %}
    {% set clean, rejected = winnow._destinations(classified, 'accepted', tables),
        winnow._destinations(classified, 'rejected', tables) %}
    {% set materialized = classified.config.materialized %}
    {% if materialized in ['view', 'ephemeral'] and clean and rejected %}
        {{ return(winnow._union([
            winnow._select(['reject_reason'], winnow._relation_of(rejected[0])),
            winnow._select(['null as reject_reason'], winnow._relation_of(clean[0])),
        ])) }}
    {% elif materialized == 'ephemeral' or (materialized == 'view' and has_errors) %}
        {{ return(none) }}
    {% endif %}
    {{ return(winnow._select(['reject_reason'], winnow._relation_of(classified))) }}
{% endmacro %}
