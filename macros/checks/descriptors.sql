{# A check is a generic test with a descriptor: the macro `<test>_descriptor` of the same package, which
   docs/own-checks.md explains. A check's name is `package.test`, or the test's alone for one of winnow's. #}

{% macro _families() %}
    {{ return([
        'completeness', 'uniqueness', 'validity', 'consistency', 'referential', 'timeliness', 'drift',
        'reconciliation', 'schema',
    ]) }}
{% endmacro %}

{% macro _descriptor_defaults() %}
    {{ return({
        'family': 'other',
        'counts': 'rows',
        'query': none,
        'reads': [],
        'subject': none,
        'grain': [],
        'time': none,
        'periods': none,
        'needs_rows': true,
        'told_by': '_problem',
        'breakages': ['any'],
        'chart': 'rows',
    }) }}
{% endmacro %}

{# The check's descriptor with its defaults, or none if there is no such check. #}
{% macro _descriptor(test) %}
    {% set describe = winnow._macro_of(test, '', '_descriptor') %}
    {{ return(dict(winnow._descriptor_defaults(), **describe()) if describe else none) }}
{% endmacro %}

{# The macro that is named after the check in its package, or none. #}
{% macro _macro_of(test, prefix, suffix) %}
    {% set package, _, name = test.rpartition('.') %}
    {{ return(none if name[:1] == '_' else winnow._macro_in(package or 'winnow', prefix ~ name ~ suffix)) }}
{% endmacro %}

{# The name of the check or suite that a node runs, or none for any other test. #}
{% macro _test_of(node) %}
    {% set name = (node.get('test_metadata') or {}).get('name') %}
    {% set package = name and winnow._package_of_test(node, name) %}
    {% if package == 'winnow' %}{{ return(name) }}{% endif %}
    {% set test = package and package ~ '.' ~ name %}
    {{ return(test if test and winnow._macro_of(test, '', '_descriptor') else none) }}
{% endmacro %}

{% macro _no_such_check(test) %}
    {% set package, _, name = test.rpartition('.') %}
    {% if package %}
        {{ return('It needs the test ' ~ name ~ ' and the macro ' ~ name ~ '_descriptor() in ' ~ package ~ '.') }}
    {% endif %}
    {% set own = [] %}
    {% for macro in winnow if macro.endswith('_descriptor') and macro[0] != '_' %}
        {% do own.append(macro.rpartition('_')[0]) %}
    {% endfor %}
    {# Fusion cannot list a package's macros. #}
    {{ return((winnow._suggestion(test, own | sort) if own else "The package's docs/check-reference.md lists them.")
        ~ ' Write a check of your own as project.test.') }}
{% endmacro %}

{% macro _verify_descriptor(descriptor, arguments, check_where) %}
    {% set where = check_where ~ ', descriptor' %}
    {% do winnow._read_mapping(descriptor, winnow._descriptor_defaults() | list, where) %}
    {% do winnow._read_choice(descriptor.told_by, where, 'told_by', ['_problem']) %}
    {% do winnow._expect(descriptor.query and descriptor.query is not string, where, 'query', descriptor.query or none,
        'the macro that gives its SQL, with its package and without quotes or brackets') %}
    {% do winnow._read_choice(descriptor.chart, where, 'chart', ['rows', 'groups']) %}
    {% for key in ['reads', 'grain', 'breakages'] %}
        {% do winnow._expect(winnow._is_list(descriptor[key]), where, key, descriptor[key], 'a list') %}
    {% endfor %}
    {% for name in descriptor.reads + [descriptor.subject, descriptor.time] if name and name not in arguments %}
        {% do winnow._refuse(where, "'" ~ name ~ "' is not one of the test's arguments. "
            ~ winnow._suggestion(name, arguments | list)) %}
    {% endfor %}
{% endmacro %}
