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
        {% set calendar = winnow._arg_calendar(check) %}
        {% set time = winnow._finished(winnow._arg_calendar_time(check, descriptor.time, calendar)) %}
        {% set first, last = descriptor.periods(check) if descriptor.periods
            else [winnow._last_closed(check, calendar)] * 2 %}
        {% do times.update(judged=time ~ ' >= ' ~ winnow._period_start(first, calendar)
            ~ ' and ' ~ time ~ ' < ' ~ winnow._period_start(last + 1, calendar)) %}
    {% endif %}
    {{ return(times) }}
{% endmacro %}

{# A struct's member in a stored table, or none. `rebuilt` is its column with `value` in the member's place, or none
   where the other members are not known. #}
{% macro _member_to_break(relation, name, value) %}
    {% set sql = winnow._dialect() %}
    {% set table = {'label': relation, 'node': none, 'columns': sql.columns(relation)} %}
    {% if not winnow._outer_column(table, name) %}{{ return(none) }}{% endif %}
    {% set member, inner = winnow._column_or_member(table, name, 'winnow prove'), namespace(sql=value) %}
    {% set inner.read = member.sql %}
    {% for struct in member.within | reverse %}
        {% set parts = [] %}
        {% for other in struct.members or [] %}
            {% set read = sql.member(struct.sql, other.name) %}
            {% do parts.append(inner.sql if read == inner.read else read) %}
        {% endfor %}
        {% set inner.sql = parts and struct.made_by ~ '(' ~ parts | join(', ') ~ ')' %}
        {% set inner.read = struct.sql %}
    {% endfor %}
    {{ return({
        'name': member.name, 'sql': winnow._finished(member.sql), 'column': member.within[0].name,
        'rebuilt': winnow._finished(inner.sql) if inner.sql else none,
    }) }}
{% endmacro %}
