{# Runs a check, as the whole body of its test. `others` are the arguments that its signature does not name. #}
{% macro run_check(test, model, arguments, others) %}
    {%- set request = {'test': test, 'arguments': arguments, 'others': others} %}
    {#- `_request` calls a test without a model, to learn its arguments and their defaults. #}
    {%- if model is none %}{{ return(request) }}{% endif %}
    {%- if not execute %}{{ return(winnow._configure_test()) }}{% endif %}

    {%- set node = winnow._this_node() %}
    {%- set table = winnow._tested_table(model) %}
    {%- set location = test ~ ' on ' ~ table.label %}
    {%- set request = winnow._resolve_request(request, test, node.column_name) %}
    {%- if not request.descriptor %}
        {%- do winnow._refuse(location, 'run_check() knows no such check. ' ~ winnow._no_such_check(test)) %}
    {%- endif %}
    {%- do winnow._require_owner(winnow._owner(node, table.node), location) %}
    {%- set query = winnow._check_query(request, table, location) %}
    {%- set sql, wording = winnow._restore_newlines(query.failures), winnow._summary_wording(request, query, table,
        location) %}
    {%- do winnow._run_state().update(summary={'wording': wording, 'sql': sql}) if wording %}
    {%- do winnow._run_state().diagnoses.update({0: query.get('diagnosis')}) %}
    {{- return(sql) }}
{%- endmacro %}

{# A request is {test, descriptor, arguments, others}: a check with what it was given. It is none for a test that has a
   descriptor but does not return what `run_check` gives it. #}
{% macro _request(test, given, column_name) %}
    {%- set request = winnow._macro_of(test, 'test_', '')(none, **given) %}
    {{- return(winnow._resolve_request(request, test, column_name) if request is mapping else none) }}
{%- endmacro %}

{# Adds the descriptor to a request. Under a column in YAML, that column is the default `column_name` or `columns`. #}
{% macro _resolve_request(request, test, column_name) %}
    {%- set arguments, others = dict(request.arguments), dict(request.others) %}
    {%- if column_name and (others.get('column_name') or arguments.get('column_name') or column_name) == column_name %}
        {%- do others.pop('column_name', none) %}
        {#- With `quote: true`, dbt passes the name in the adapter's quotes. #}
        {%- set name = column_name[1:-1] if adapter.quote(column_name[1:-1]) == column_name else column_name %}
        {%- if 'column_name' in arguments %}
            {%- do arguments.update(column_name=name) %}
        {%- elif 'columns' in arguments and arguments.columns is none %}
            {%- do arguments.update(columns=[name]) %}
        {%- endif %}
    {%- endif %}
    {{- return(dict(test=test, descriptor=winnow._descriptor(test), arguments=arguments, others=others)) }}
{%- endmacro %}

{# With a `where`, `model` is not a relation but the text of a subquery. #}
{% macro _tested_table(model) %}
    {%- set node = winnow._tested_node(winnow._this_node()) %}
    {#- The table is asked for as dbt did, so that --defer, `quoting` and a project's own ref() have the same say. #}
    {%- set relation = model if model is not string
        else source(node.source_name, node.name) if node.resource_type == 'source'
        else ref(node.name) if node.get('version') is none else ref(node.name, version=node.version) %}
    {#- `dbt test` changes no table, so one reading serves all of a table's tests. The `winnow` command swaps tables. #}
    {%- set is_fixed = flags.WHICH == 'test' and not invocation_args_dict.get('winnow_command') %}
    {%- set read, key = graph.setdefault('winnow_columns', {}) if is_fixed else {}, node.unique_id %}
    {%- if key not in read %}
        {%- do winnow._verify_no_hidden_collation(node) if winnow._is_ephemeral(node) %}
        {%- do read.update({key: none if winnow._is_ephemeral(node) else winnow._readable_columns(relation)}) %}
    {%- endif %}
    {%- set columns = read[key] %}
    {%- do winnow._set_up() %}
    {#- A test does not inherit its model's config, so its stored failures would get the engine's defaults. #}
    {%- for key in winnow._dialect().storage_keys if config.get(key) is none and node.config.get(key) is not none %}
        {%- do winnow._set_config(key, node.config[key]) %}
    {%- endfor %}
    {{- return({
        'sql': winnow._rows_of(model, columns), 'name': relation.render(), 'label': node.name, 'node': node,
        'columns': columns,
    }) }}
{%- endmacro %}

{# Does a test's whole work at parse. #}
{% macro _configure_test() %}
    {%- set node = winnow._this_node() %}
    {%- do winnow._skip_static_analysis() %}
    {#- dbt names a test after its values alone, so `min: 0` and `max: 0` would share a failures table. #}
    {%- if modules.re.match('winnow_(source_)?' ~ node.test_metadata.name ~ '_', node.name) %}
        {%- do config(alias=node.name[:52] ~ '_' ~ node.unique_id.split('.')[-1]) %}
    {%- endif %}
    {{- return('') }}
{%- endmacro %}
