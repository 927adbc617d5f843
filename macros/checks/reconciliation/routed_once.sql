{% test routed_once(model, accepted=none, rejected=none) %}
    {{ return(winnow.run_check('routed_once', model, dict(accepted=accepted, rejected=rejected), kwargs)) }}
{% endtest %}

{% macro routed_once_descriptor() %}
    {{ return({
        'family': 'reconciliation',
        'counts': 'inputs',
        'query': winnow._check_routed_once,
        'grain': ['input_id'],
        'breakages': ['misrouted'],
    }) }}
{% endmacro %}

{% macro _check_routed_once(check) %}
    {% set tables = {
        'raw': check.table,
        'accepted': winnow._arg_table(check, 'accepted'),
        'rejected': winnow._arg_table(check, 'rejected'),
    } %}
    {% set ids, arrivals, counts = [], [], [] %}
    {% for table in tables.values() %}{% do ids.append(winnow._column(table, 'input_id', check.where)) %}{% endfor %}
    {% set kinds = ids | map(attribute='kind') | list %}
    {# An ephemeral model's ids come from stage(), which makes them bigints. #}
    {% set ids = winnow._aligned_numbers(ids) if kinds | reject('in', ['bigint', none]) | list else ids %}
    {% for place, table in tables.items() %}
        {% do arrivals.append(winnow._select([ids[loop.index0].sql ~ ' as _by_1', loop.index ~ ' as _place'],
            table.sql)) %}
        {% do counts.append('count(case when _place = ' ~ loop.index ~ ' then 1 end) as _in_' ~ place) %}
    {% endfor %}
    {% set ctes = {'arrived': arrivals[0], 'routed': winnow._union(arrivals[1:])} %}
    {% do ctes.update(places=winnow._union([winnow._select(['*'], 'arrived'), winnow._select(['*'], 'routed')])) %}
    {% set is_suspect = kinds == ['bigint'] * 3 and winnow._dialect().is_suspect('_by_1', ['arrived', 'routed']) %}
    {{ return(winnow._failing_groups(
        [{'name': winnow._in_own_case('input_id')}],
        dict(ctes, counted=winnow._regroup(['_by_1'], counts, 'places', [is_suspect and 'where ' ~ is_suspect])),
        winnow._problem('the input', [
            ['_by_1 is null', 'has a NULL id'],
            ['_in_raw = 0', 'is not in raw'],
            ['_in_raw > 1', 'shares its id with another in raw'],
            ['_in_accepted + _in_rejected = 0', 'is neither accepted nor rejected'],
            ['_in_accepted > 0 and _in_rejected > 0', 'is both accepted and rejected'],
            ['_in_accepted + _in_rejected > 1', 'was routed more than once'],
        ]),
        ['_in_raw', '_in_accepted', '_in_rejected'],
        streamed=ctes | list,
    )) }}
{% endmacro %}
