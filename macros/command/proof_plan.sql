{# What `winnow prove` needs to aim at each check of the running test, so that Python works none of it out again.
   `given` is the test's rendered arguments. A test that is no check gives none. #}
{% macro _proof_plan(given) %}
    {% set node, checks = winnow._this_node(), [] %}
    {% set test = winnow._test_of(node) %}
    {% if not test %}{{ return([]) }}{% endif %}
    {% set table = winnow._tested_table(given.model) %}
    {% set members = winnow._suite_members(node, given.checks, node.name) if test == 'suite'
        else winnow._checks_of(node, given) %}
    {% for member in members if member.request.descriptor.query %}
        {% do checks.append(dict(member, **winnow._aiming_at(member.request, table, test == 'suite', node.name))) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{% macro _aiming_at(request, table, is_member, where) %}
    {% set arguments, others = dict(request.arguments), [] %}
    {% for key, value in request.arguments.items() if winnow._is_relation(value) %}
        {% do arguments.update({key: winnow._node_of(value).unique_id}) %}
        {% do others.append(key) %}
    {% endfor %}
    {% set plan = winnow._plan(request, table, where) if is_member or others else {} %}
    {% set failures = plan and winnow._failures_by(plan, request.descriptor) %}
    {% set differences = 'sides_differ' in plan
        and winnow._query({'failures': failures},
            winnow._select(['count(*)'], 'failures', ['where ' ~ plan.sides_differ])) %}
    {{ return({
        'arguments': arguments,
        'times': winnow._proof_times(request.descriptor, {'where': where, 'table': table, 'args': request.arguments})
            if '.' not in request.test else {},
        'sql': winnow._finished(failures) if is_member else none,
        'differences': winnow._finished(differences) if differences else none,
    }) }}
{% endmacro %}

{# `sql` reads the check's time column in UTC, and `judged` is true of the rows in the periods that it judges. #}
{% macro _proof_times(descriptor, check) %}
    {% set args, times = check.args, {} %}
    {% if args.get(descriptor.time) is not none %}
        {% do times.update(sql=winnow._finished(winnow._arg_time(check, descriptor.time))) %}
    {% endif %}
    {% if 'as_of' in args %}{% do times.update(as_of=winnow._as_of(check)) %}{% endif %}
    {% if 'within' in args %}{% do times.update(within=winnow._arg_duration(check, 'within')) %}{% endif %}
    {% for key in ['cutoff', 'min', 'max', 'above', 'below'] if winnow._is_time(args.get(key)) %}
        {% do times.update({key: winnow._read_time(args[key], check.where, key)}) %}
    {% endfor %}

    {% if 'period' in args and 'sql' in times %}
        {% set first, last = descriptor.periods(check) if descriptor.periods
            else [winnow._last_closed(check, args.period)] * 2 %}
        {% do times.update(judged=times.sql ~ ' >= ' ~ winnow._period_start(first, args.period)
            ~ ' and ' ~ times.sql ~ ' < ' ~ winnow._period_start(last + 1, args.period)) %}
    {% endif %}
    {{ return(times) }}
{% endmacro %}
