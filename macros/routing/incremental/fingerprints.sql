{# The side table of an incremental classified model, which docs/incremental.md describes. Fingerprints are written
   before the model reads its inputs, so text that changes in between is routed again by the next run. The shared value
   `fingerprinted` is {sum, is_whole}: the sum over the rows that stay, and whether none does. #}

{% macro _fingerprint_table() %}
    {# An engine may cut a name at 63 bytes. #}
    {% set name = this.identifier if winnow._matched('[ -~]{1,42}', this.identifier)
        else local_md5(this.identifier) %}
    {{ return(this.incorporate(path={'identifier': name ~ '__winnow_fingerprints'})) }}
{% endmacro %}

{% macro _fingerprint_format() %}
    {{ return(winnow._dialect().cast(1, 'bigint')) }}
{% endmacro %}

{# Rows for the side table, of the inputs that the CTEs end in. #}
{% macro _fingerprints_of(plan, ctes) %}
    {{ return(winnow._query(ctes, winnow._select([
        winnow._fingerprint_format() ~ ' as format_version',
        'input_id',
        winnow._dialect().increments().fingerprint(plan.compared) ~ ' as fingerprint',
        winnow._case([]) ~ ' as seal',
    ], 'inputs'), ['given'])) }}
{% endmacro %}

{% macro _write_fingerprints(plan) %}
    {% do winnow._in_transaction('drop table if exists ' ~ winnow._fingerprint_table() ~ ';\ncreate table '
        ~ winnow._fingerprint_table() ~ ' as\n'
        ~ winnow._with_parents(winnow._fingerprints_of(plan, {'inputs': plan.given}), winnow._ephemeral_parents())) %}
    {% do winnow._shared().update(fingerprinted={'sum': 0, 'is_whole': true}) %}
{% endmacro %}

{# For a classified model that is not incremental now. #}
{% macro _drop_fingerprints() %}
    {% if load_relation(winnow._fingerprint_table()) %}
        {% do winnow._in_transaction('drop table if exists ' ~ winnow._fingerprint_table()) %}
    {% endif %}
{% endmacro %}

{# Why the fingerprints do not describe the table as it is, or none. #}
{% macro _distrust_of_fingerprints(plan) %}
    {% set side, increments = winnow._fingerprint_table(), winnow._dialect().increments() %}
    {% if not winnow._dialect().exists(side) %}
        {% set migration = increments.migration and increments.migration(this) %}
        {% if migration %}{% do winnow._in_transaction(migration) %}{% endif %}
        {{ return('its table has no fingerprints yet') }}
    {% endif %}
    {% set seal = run_query('select max(seal) from ' ~ side ~ ' where fingerprint is null and format_version = '
        ~ winnow._fingerprint_format())[0][0] %}
    {% if not seal or seal.split()[0] != plan.code %}
        {{ return('its contract or its code is not what built its table') }}
    {% endif %}
    {% set is_complete = 'count(*) = (select count(fingerprint) from ' ~ side ~ ')' %}
    {% set sum = run_query(winnow._finished(winnow._select([winnow._sum_of_rows(winnow._sealed_columns(plan))], this,
        ['having ' ~ is_complete]))) %}
    {% if not sum or winnow._sum_as_number(sum[0][0]) != seal.split()[1] | int %}
        {{ return('its table has been changed since its last run') }}
    {% endif %}
    {% do winnow._shared().update(fingerprinted={'sum': seal.split()[1] | int, 'is_whole': false}) %}
    {{ return(none) }}
{% endmacro %}

{# Lists the inputs that are new, gone or changed, and brings their fingerprints up to date. #}
{% macro _list_changed_inputs(plan) %}
    {% set side, increments = winnow._fingerprint_table(), winnow._dialect().increments() %}
    {% set given = winnow._fingerprints_of(plan, {'inputs': plan.given}) %}
    {% set kept = '(select input_id, fingerprint from ' ~ side ~ ' where fingerprint is not null) as recorded' %}
    {% do winnow._list_as_stale(increments.appended_ids and increments.appended_ids(given, kept, ['fingerprint'])
        or increments.differing_ids(given, kept, ['fingerprint']), '') %}
    {% set gone = run_query('select count(input_id) from winnow_stale where _is_gone')[0][0] %}
    {% if gone %}
        {% do log('winnow: ' ~ model.name ~ ' drops the inputs that its raw model no longer has: ' ~ gone ~ '.',
            info=true) %}
    {% endif %}
    {% do winnow._delete_stale(side) %}
    {% do winnow._insert(side, winnow._fingerprints_of(plan, winnow._stale_inputs(plan.given))) %}
{% endmacro %}

{% macro _discount_stale_rows(plan) %}
    {% set state = winnow._shared().fingerprinted %}
    {% do state.update(sum=state.sum - winnow._sum_of_stale_rows(plan)) %}
{% endmacro %}

{# In the post-hook. #}
{% macro _seal_fingerprints(plan, state) %}
    {% set added = winnow._sum_of_stale_rows(plan) if not state.is_whole else winnow._sum_as_number(run_query(
        winnow._finished(winnow._select([winnow._sum_of_rows(winnow._sealed_columns(plan))], this)))[0][0]) %}
    {% do winnow._in_transaction('insert into ' ~ winnow._fingerprint_table() ~ ' (format_version, seal) values ('
        ~ winnow._fingerprint_format() ~ ", '" ~ plan.code ~ ' ' ~ (state.sum + added) ~ "')") %}
{% endmacro %}

{% macro _sealed_columns(plan) %}
    {% set columns = [] %}
    {% for column in winnow._dialect().columns(this | string)
        if column.name != 'input_id' and (not plan.is_append_only or column.name == 'reject_reason') %}
        {% do columns.append(winnow._quote(column.name)) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro _sum_of_stale_rows(plan) %}
    {% set columns = winnow._sealed_columns(plan) %}
    {{ return(winnow._sum_as_number(winnow._of_stale_rows(['input_id'] + columns, winnow._sum_of_rows(columns)))) }}
{% endmacro %}

{# Led by a letter, so that dbt does not read it as a number and round it. #}
{% macro _sum_of_rows(columns) %}
    {{ return("concat('n', coalesce(sum(" ~ winnow._dialect().increments().fingerprint(columns) ~ '), 0))') }}
{% endmacro %}

{% macro _sum_as_number(sum) %}
    {{ return(sum[1:] | int) }}
{% endmacro %}
