{# What incremental routing needs. An engine may have it only if its adapter runs a model and its hooks in one
   transaction, so that a run that dies leaves the table as it was. #}
{% macro _duckdb_increments() %}
    {{ return({
        'differing_ids': winnow._duckdb_differing_ids,
        'appended_ids': winnow._duckdb_appended_ids,
        'rows_with_ids': winnow._duckdb_rows_with_ids,
        'stamp_of': winnow._duckdb_stamp_of,
        'stamping': winnow._duckdb_stamping,
    }) }}
{% endmacro %}

{# The rows whose input_id is in `ids` or NULL, without reading the others, which an OR would do.
   The list makes the planner take the ids for few, so that it hashes them and not the table. #}
{% macro _duckdb_rows_with_ids(columns, table, ids) %}
    {{ return(winnow._union([
        winnow._select(columns, table, ['where input_id in (select unnest(list(input_id)) from ' ~ ids ~ ')']),
        winnow._select(columns, table, ['where input_id is null']),
    ])) }}
{% endmacro %}

{# A query of each `input_id` that is not on one row of the query `given` and one of the table `kept`, with the same
   values in `columns`. `_is_gone` says that only the table has it. NULL always differs. #}
{% macro _duckdb_differing_ids(given, kept, columns) %}
    {% set digest = winnow._duckdb_digest(columns) if columns else none %}
    {% set ctes = dict({'given': given}, **winnow._suspect_blocks('input_id', ['given', kept], digest)) %}
    {% do ctes.update(suspect_ids=winnow._select(['_block * 64 + _step as input_id'], 'suspect_blocks',
        ['cross join ' ~ winnow._duckdb_series(64), 'where (_members >> cast(_step as ubigint)) & 1 = 1'])) %}
    {% set sides = [] %}
    {% for table in ['given', kept] %}
        {% do sides.append(winnow._duckdb_rows_with_ids(['input_id', (digest or '0') ~ ' as _digest', loop.index ~ ' as _side'], table, 'suspect_ids')) %}
    {% endfor %}
    {{ return(winnow._query(dict(ctes, sides=winnow._union(sides)), winnow._select(
        ['input_id', 'min(_side) = 2 as _is_gone'],
        'sides',
        ['group by input_id', 'having input_id is null or count(*) <> 2 or min(_side) = max(_side) or min(_digest) <> max(_digest)'],
    ), ['given'])) }}
{% endmacro %}

{# The same at a tenth of the cost, if all that has happened is that higher ids arrived. Else none. #}
{% macro _duckdb_appended_ids(given, kept, columns) %}
    {% set summary = '[count(*), sum(' ~ winnow._duckdb_digest(columns) ~ ')]' %}
    {% set ctes = {'given': given, 'kept': winnow._select(['max(input_id) as _last', summary ~ ' as _summary'], kept)} %}
    {% set earlier = winnow._select([summary], 'given', ['where input_id <= (select _last from kept)']) %}
    {% set found = run_query(winnow._with_parents(winnow._query(ctes,
        winnow._select(['cast(_last as text)'], 'kept', ['where _summary = (' ~ earlier ~ ') and _last is not null']), ['given']))) %}
    {{ return(winnow._query({'given': given}, winnow._select(['input_id', 'false'], 'given', ['where input_id > ' ~ found[0][0]])) if found else none) }}
{% endmacro %}

{# Hashed twice, or the same change to two rows could cancel out. #}
{% macro _duckdb_digest(columns) %}
    {{ return('hash(hash(' ~ (['input_id'] + columns) | join(', ') ~ '))') }}
{% endmacro %}

{# A stamp ends the comment on `_contract_version`, so it goes when the table does, and leaves dbt's own description there. #}
{% macro _duckdb_comment_and_stamp(relation) %}
    {% set tests = ["column_name = '_contract_version'"] %}
    {% for key, name in [['database', relation.database], ['schema', relation.schema], ['table', relation.identifier]] %}
        {% do tests.append('lower(' ~ key ~ '_name) = lower(' ~ winnow._duckdb_literal(name) ~ ')') %}
    {% endfor %}
    {% set comment = run_query('select max(comment) from duckdb_columns() where ' ~ tests | join(' and '))[0][0] %}
    {{ return(modules.re.fullmatch('(?s)(.*?)(?: ?\\[winnow (\\w+)\\])?', comment or '').groups()) }}
{% endmacro %}

{# The stamp of a classified table, or none. #}
{% macro _duckdb_stamp_of(relation) %}
    {{ return(winnow._duckdb_comment_and_stamp(relation)[1]) }}
{% endmacro %}

{# The statement that leaves a stamp, or empty text if it is there. #}
{% macro _duckdb_stamping(relation, stamp) %}
    {% set comment, found = winnow._duckdb_comment_and_stamp(relation) %}
    {{ return('' if found == stamp else
        'comment on column ' ~ relation ~ '._contract_version is ' ~ winnow._duckdb_literal((comment ~ ' [winnow ' ~ stamp ~ ']') | trim)) }}
{% endmacro %}
