{# What `winnow prove` needs to aim at the running test, so that Python works none of it out again.
   `given` is the test's rendered arguments. #}
{% macro _proof_plan(given) %}
    {% set node, arguments = winnow._this_node(), dict(given) %}
    {% set table = winnow._tested_table(arguments.pop('model')) %}
    {% set test = winnow._test_of(node) %}
    {% set members = winnow._suite_members(node, arguments.checks, node.name) if test == 'suite'
        else [{'request': winnow._request(test, arguments, node.column_name)}] %}

    {% set checks = [] %}
    {% for member in members %}
        {% set request = member.request %}
        {% set args = dict(request.arguments) %}
        {% for key in ['to', 'accepted', 'rejected', 'source'] if args.get(key) is not none %}
            {% do args.update({key: winnow._node_of(args[key]).unique_id}) %}
        {% endfor %}
        {% if request.test == 'unique_key' and args.columns is none %}{% do args.update(columns=winnow._meta(table.node).grain) %}{% endif %}
        {% set plan = winnow._plan(request, table, node.name) if test == 'suite' or args.get('to') or args.get('source') else {} %}
        {% set failures = plan and winnow._failures_by(plan, request.test) %}
        {% do checks.append({
            'test': request.test,
            'arguments': args,
            'times': winnow._proof_times(request.test, {'where': node.name, 'table': table, 'args': request.arguments}),
            'member': member.get('name'),
            'severity': member.get('severity'),
            'sql': winnow._finished(failures) if test == 'suite' else none,
            'differences': winnow._finished(winnow._query({'failures': failures}, winnow._select(['count(*)'], 'failures', ['where ' ~ plan.sides_differ])))
                if 'sides_differ' in plan else none,
        }) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{# `sql` reads the check's time column in UTC, and `judged` is true of the rows in the periods that it judges. #}
{% macro _proof_times(test, check) %}
    {% set args, times = check.args, {} %}
    {% set key = {'fresh': 'column_name', 'partitions_present': 'column_name', 'arrives_within': 'event_time'}.get(test, 'time') %}
    {% if args.get(key) is not none %}{% do times.update(sql=winnow._finished(winnow._arg_time(check, key))) %}{% endif %}
    {% if 'as_of' in args %}{% do times.update(as_of=winnow._as_of(check)) %}{% endif %}
    {% if 'within' in args %}{% do times.update(within=winnow._arg_duration(check, 'within')) %}{% endif %}
    {% for key in ['cutoff', 'min', 'max', 'above', 'below'] if winnow._is_time(args.get(key)) %}
        {% do times.update({key: winnow._read_time(args[key], check.where, key)}) %}
    {% endfor %}

    {% if 'period' in args and 'sql' in times %}
        {% set last = winnow._expected_periods(check, args.period)[1] if test == 'partitions_present' else winnow._last_closed(check, args.period) %}
        {% set count = (args.last | int or last) if test == 'reconciles' else 1 %}
        {% do times.update(judged=times.sql ~ ' >= ' ~ winnow._period_start(last - count + 1, args.period)
            ~ ' and ' ~ times.sql ~ ' < ' ~ winnow._period_start(last + 1, args.period)) %}
    {% endif %}
    {{ return(times) }}
{% endmacro %}
