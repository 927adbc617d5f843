{% macro self_test(only=none) %}
    {%- set parts = {'dialect': winnow._try_entry, 'routing': winnow._try_routing, 'checks': winnow._try_checks} %}
    {%- set chosen = parts | list if only is none else [winnow._read_choice(only, 'self_test', 'only', parts | list)] %}
    {%- set cases, results = fromjson(winnow._known_cases()), [] %}
    {%- do winnow._set_up() %}
    {%- for part in chosen %}
        {%- for case in cases[part] %}{% do results.extend(parts[part](case)) %}{% endfor %}
    {%- endfor %}
    {%- set wrong = results | selectattr('faults') | map(attribute='name') | unique | list %}
    {%- if wrong %}
        {%- do winnow._refuse('The self-test', 'this engine gave wrong answers for ' ~ wrong | join('; ')
            ~ '. Do not rely on winnow here until they are mended. docs/dialect.md of the package says how.') %}
    {%- endif %}
    {%- do print('winnow: the self-test passed. All ' ~ results | length ~ ' queries gave the right answers.') %}
{%- endmacro %}

{# An engine's error ends the run, so what is tried is named first. #}
{% macro _run_case_query(name, sql) %}
    {%- do print('Trying ' ~ name) %}
    {{- return(run_query(winnow._restore_newlines(sql))) }}
{%- endmacro %}

{# Returns a query's {name, faults}. Each wrong answer is printed, and then the query. #}
{% macro _case_result(name, sql, faults) %}
    {%- if faults %}
        {%- do print('WRONG: ' ~ name ~ '\n' ~ winnow._indented(faults | join('\n')) ~ '\nThe query was:\n'
            ~ winnow._restore_newlines(sql) ~ '\n') %}
    {%- endif %}
    {{- return({'name': name, 'faults': faults}) }}
{%- endmacro %}

{% macro _typed_constant(text, type) %}
    {{- return(winnow._dialect().cast('null' if text is none else winnow._literal(text), type)) }}
{%- endmacro %}

{# Returns a query of a case's table, which is {types, rows}. `types` are pairs, since Fusion sorts a mapping. #}
{% macro _constant_rows(table) %}
    {%- set sql, places, rows = winnow._dialect(), [], [] %}
    {%- for row in table.rows or [[none] * table.types | length] %}
        {%- do rows.append([]) %}
        {%- for cell in row %}
            {%- do rows[-1].append(sql.cast('null', 'text') if cell is none else winnow._literal(cell)) %}
        {%- endfor %}
    {%- endfor -%}
select
    {%- for name, type in table.types %}{% do places.append('c' ~ loop.index) %}
    {{ sql.cast(places[-1], type) }} as {{ winnow._quote_generated_name(name) }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ sql.constants(rows, places) }} {{ 'where 1 = 0' if not table.rows }}
{%- endmacro %}

{# Returns what `_table` takes in place of a ref(), for such a table. #}
{% macro _constant_relation(name, table, condition=none) %}
    {%- set columns = [] %}
    {%- for column, type in table.types %}
        {%- do columns.append({'name': winnow._in_own_case(column), 'type': type}) %}
    {%- endfor %}
    {%- set rows = '(' ~ winnow._constant_rows(table) ~ ') as known_' ~ name %}
    {%- set rows = '(select * from ' ~ rows ~ ' ' ~ condition ~ ') as kept' if condition else rows %}
    {{- return({'metadata': {'type': 'ConstantRelation',
        'table': {'sql': winnow._restore_newlines(rows), 'label': name, 'node': {}, 'columns': columns}}}) }}
{%- endmacro %}

{# Returns whether what came back is the value that a case spells. Drivers differ in how they print one. #}
{% macro _is_expected(found, expected, kind) %}
    {%- if found is none or expected is none %}{{ return(found is none and expected is none) }}{% endif %}
    {%- set texts = [found | string, expected] %}
    {%- if kind in ['bigint', 'decimal', 'double'] and winnow._is_number(texts[0]) %}
        {{- return(texts[0] | float == expected | float if kind == 'double'
            else winnow._exact_constant(texts[0]).plain == winnow._exact_constant(expected).plain) }}
    {%- elif kind == 'timestamp' and winnow._is_time(texts[0]) %}
        {{- return(winnow._read_time(texts[0], kind, kind) == winnow._read_time(expected, kind, kind)) }}
    {%- endif %}
    {{- return(texts[0] == expected) }}
{%- endmacro %}
