{% macro _print_failures(outcomes) %}
    {% set rows = [] %}
    {% for outcome in outcomes if outcome.status in ['fail', 'warn', 'error'] %}
        {% set checks = winnow._checks_with(outcome) %}
        {# One error stops a whole suite, so it is told once. #}
        {% set check = checks[0] if outcome.member or not checks[0].suite
            else winnow._described(outcome.node, winnow._other_request('suite', {})) %}
        {% do rows.append([
            outcome.status, check.model or '', check.name ~ (' (in ' ~ check.suite ~ ')' if check.suite else ''),
            '' if outcome['count'] is none else outcome['count'], check.severity, check.owner or '(none)',
            outcome.problem or '' if outcome['count'] else '',
        ]) %}
    {% endfor %}
    {% if rows %}
        {% set header = [
            'status',
            'model',
            'check',
            'count',
            'severity',
            'owner',
            'problem' if rows | map('last') | select | list else '',
        ] %}
        {% do log('winnow: checks that did not pass\n'
            ~ winnow._indented(winnow._text_table(header,
                rows | sort(attribute='1') | sort(attribute='0') | sort(attribute='5'))), info=true) %}
    {% endif %}
{% endmacro %}

{% macro _print_flows(flows) %}
    {% for flow in flows %}
        {% set reasons = flow.counts | selectattr('0') | sort(attribute='0', reverse=true) | sort(attribute='1')
            | reverse | list %}
        {% set inputs, rejected = flow.counts | map('last') | sum, reasons | map('last') | sum %}
        {% do log('winnow: ' ~ winnow._printable(winnow._label(flow.node)) ~ ' has ' ~ inputs ~ ' inputs, '
            ~ (inputs - rejected) ~ ' accepted, ' ~ rejected ~ ' rejected'
            ~ ('\n' ~ winnow._indented(winnow._text_table(['reason', 'rows'], reasons)) if reasons else ''),
                info=true) %}
    {% endfor %}
{% endmacro %}
