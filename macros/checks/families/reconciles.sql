{% macro _check_reconciles(check) %}
    {% set sql, args, tolerance = winnow._dialect(), check.args, winnow._arg_tolerance(check) %}
    {% set sums = [] if args.sums in [none, []] else winnow._read_texts(args.sums, check.where, 'sums') | unique | list %}
    {% set time = none if args.time is none else winnow._read_text(args.time, check.where, 'time', "a column's name") %}
    {% for key in ['last', 'settle'] if not time and args[key] is not none %}
        {% do winnow._refuse(check.where, '`' ~ key ~ '` needs periods. Give `time`, or remove it.') %}
    {% endfor %}
    {% set routing = winnow._reconciled_routing(check) %}
    {% set sides = winnow._reconciled_sides(check, routing, ([time] if time else []) + sums) %}

    {% set ctes, measured = dict(routing.ctes if routing else {}), [] %}
    {% for side in sides %}
        {% set selected = [side.term ~ ' as _term'] %}
        {% do selected.append((sql.truncate(winnow._as_time(side.columns[time], check.where), winnow._arg_period(check)) if time
            else sql.cast('null', 'timestamp')) ~ ' as _period') %}
        {% for name in sums %}
            {% do winnow._require_numbers(side.columns[name], check.where) %}
            {% set alike = [] %}
            {% for each in sides %}{% do alike.append(each.columns[name]) %}{% endfor %}
            {% do selected.append(winnow._as_summand(side.columns[name], winnow._widest_number(alike)) ~ ' as _value_' ~ loop.index) %}
        {% endfor %}
        {% do ctes.update({side.name ~ '_rows': winnow._select(selected, side.table.sql, [side.join])}) %}
        {% set totals = ['count(*) as _rows'] %}
        {% for name in sums %}{% do totals.append('sum(_value_' ~ loop.index ~ ') as _sum_' ~ loop.index) %}{% endfor %}
        {% do measured.append(winnow._regroup(['_term', '_period'], totals, side.name ~ '_rows')) %}
    {% endfor %}

    {% set terms, shown, problems = [], [], [] %}
    {% for name in ['rows'] + sums %}
        {% set column, label = ('_rows', 'rows') if loop.first else ('_sum_' ~ loop.index0, 'sum_' ~ name) %}
        {% for term in ['source', 'filtered', 'deduped', 'destination'] %}
            {% do terms.append("coalesce(sum(case when _term = '" ~ term ~ "' then " ~ column ~ ' end), 0) as _' ~ term ~ column) %}
            {% do shown.append('_' ~ term ~ column ~ ('' if label == 'rows' else ' as ' ~ winnow._quote('_' ~ term ~ '_' ~ label))) %}
        {% endfor %}
        {% set expected = '(_source' ~ column ~ ' - _filtered' ~ column ~ ' - _deduped' ~ column ~ ')' %}
        {% do shown.append('_destination' ~ column ~ ' - ' ~ expected ~ ' as ' ~ winnow._quote('_difference_' ~ label)) %}
        {% do problems.append(winnow._problem('source - filtered - deduped is not destination in', [[
            winnow._disagree('_destination' ~ column, expected, none if loop.first else tolerance), 'rows' if loop.first else 'the sum of ' ~ name]])) %}
    {% endfor %}
    {% do ctes.update(terms=winnow._union(measured), balances=winnow._regroup(['_period'], terms, 'terms', [time and winnow._closed_periods(check)])) %}
    {{ return(winnow._failing_groups([], ctes, winnow._joined(problems, '; '), ['_period'] + shown + [winnow._tolerance_term(tolerance)])) }}
{% endmacro %}

{% macro _closed_periods(check) %}
    {% set period = winnow._arg_period(check) %}
    {% set last = winnow._last_closed(check, period) %}
    {% set first = none if check.args.last is none else last - winnow._arg_period_count(check, 'last') + 1 %}
    {{ return('where _period is null or _period ' ~ ('<= ' if first is none else 'between ' ~ winnow._period_start(first, period) ~ ' and ')
        ~ winnow._period_start(last, period)) }}
{% endmacro %}

{# A number in `type`, or NULL for text that does not convert. #}
{% macro _as_summand(column, type) %}
    {% set sql = winnow._dialect() %}
    {% if column.kind == 'text' %}{{ return(winnow._as_type(column, type)) }}{% endif %}
    {% if column.kind %}{{ return(column.sql if column.type == type else sql.cast(column.sql, type)) }}{% endif %}
    {# A column of unknown type may be text or a float, and a float's text may have an exponent. #}
    {{ return(winnow._call('coalesce', [winnow._as_type(column, type), sql.cast(winnow._as_type(column, 'double'), type)])) }}
{% endmacro %}

{# Each table that gives terms, as {name, table, term, join, columns}. `columns` maps `names` to its own. #}
{% macro _reconciled_sides(check, routing, names) %}
    {% set tables = {'source': winnow._arg_table(check, 'source')} %}
    {% for key in ['filtered', 'deduped', 'rejected'] if check.args[key] is not none %}{% do tables.update({key: winnow._arg_table(check, key)}) %}{% endfor %}
    {% do winnow._refuse_if_unfailing(tables | length == 1 and tables.source.sql == check.table.sql, check, 'the `source` is the tested table', 'Name the table that it is loaded from.') %}
    {% set sides = [] %}
    {% for name, table in dict(tables, destination=check.table).items() %}
        {% set is_text = routing and name != 'destination' %}
        {% set columns = {} %}
        {% for wanted in names %}
            {% set field = routing and winnow._find_column(routing.contract.fields, wanted) %}
            {% set column = winnow._column(table, field['from'] if field and name == 'source' else wanted, check.where) %}
            {% if field and is_text %}
                {% set text = winnow._corrected_text(field, winnow._as_text(column)) if routing.ctes else winnow._as_text(column) %}
                {% set column = winnow._typed(wanted, winnow._convert(text, field.spelling), field.spelling.type) %}
            {% endif %}
            {% do columns.update({wanted: column}) %}
        {% endfor %}
        {% do sides.append({
            'name': name,
            'table': table,
            'term': "case when reject_reason = 'DUPLICATE' then 'deduped' else 'filtered' end" if name == 'rejected' else "'" ~ name ~ "'",
            'join': is_text and routing.ctes and 'left join corrections on ' ~ winnow._as_input_id(winnow._column(table, 'input_id', check.where), table) ~ ' = corrections._input_id',
            'columns': columns,
        }) %}
    {% endfor %}
    {{ return(sides) }}
{% endmacro %}

{# With `rejected`: the contract behind that model, and the CTEs of its corrections. #}
{% macro _reconciled_routing(check) %}
    {% for key in (['corrections'] if check.args.rejected is none else ['filtered', 'deduped']) if check.args[key] is not none %}
        {% do winnow._refuse(check.where, '`' ~ key ~ '` ' ~ ('needs `rejected`. Give both.' if key == 'corrections' else 'is given by `rejected` already. Remove one.')) %}
    {% endfor %}
    {% if check.args.rejected is none %}{{ return(none) }}{% endif %}

    {% set rejected = winnow._arg_table(check, 'rejected') %}
    {% set classified = rejected.node and winnow._upstream(rejected.node) %}
    {% if not winnow._has_contract(classified) %}
        {% do winnow._refuse(check.where, '`rejected` is ' ~ rejected.label ~ ', which is not built by winnow.rejected(). Pass that model, or use `filtered` and `deduped`.') %}
    {% endif %}
    {% set contract = winnow._contract(classified) %}
    {% set corrections = winnow._corrections_of(classified, check.where) if check.args.corrections is none else winnow._arg_table(check, 'corrections') %}
    {{ return({'contract': contract, 'ctes': winnow._correction_ctes(contract.fields, corrections, check.where) if corrections else {}}) }}
{% endmacro %}

{# dbt records a model's parents but not what each was passed as, so the corrections are known by their columns. #}
{% macro _corrections_of(classified, where) %}
    {% set unread = [] %}
    {% for node in winnow._parents(classified) %}
        {% set table = {'sql': winnow._relation_of(node) | string, 'label': node.name, 'node': node, 'columns': winnow._node_columns(node)} %}
        {% if table.columns and winnow._find_column(table.columns, 'corrected_text') and winnow._find_column(table.columns, 'field') %}{{ return(table) }}{% endif %}
        {% if table.columns is none %}{% do unread.append(node.name) %}{% endif %}
    {% endfor %}
    {% if unread and modules.re.search('corrections\\s*=', classified.raw_code) and winnow._runs_sql() %}
        {% do winnow._refuse(where, 'the corrections of ' ~ classified.name ~ " cannot be found among its parents, since " ~ unread | join(' and ') ~ " cannot be read. Give their ref() in `corrections`.") %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
