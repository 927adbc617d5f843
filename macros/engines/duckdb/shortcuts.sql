{# [condition, value] pairs that read common spellings cheaply, with the result that the full conversion would give.
   They may pass good text by. The aim is to avoid regexp_replace, which costs ten times a cast. #}
{% macro _duckdb_shortcuts(text, spelling) %}
    {% set value = text if spelling.kind == 'text' else winnow._duckdb_try_cast(text, spelling.type) %}
    {% set printed = winnow._duckdb_cast(value, 'text') %}
    {# A cast that comes first in a CASE is worked out once for all its branches, and one that fails is slow.
       The length refuses what prints back but is not allowed: infinity, years BC and past 9999. #}
    {% set is_canonical = spelling.decimal_mark == '.' and not spelling.thousands_mark and {
        'text': 'unicode(' ~ text ~ ') between 33 and 126 and unicode(' ~ text ~ '[-1]) between 33 and 126',
        'bigint': printed ~ ' = ' ~ text,
        'decimal': 'starts_with(' ~ printed ~ ', ' ~ text ~ ')',
        'timestamp': printed ~ ' = ' ~ text ~ ' and strlen(' ~ text ~ ') = 19',
    }.get(spelling.kind) %}
    {{ return(([[is_canonical, value]] if is_canonical else []) + winnow._unpadded_branches(text, spelling)) }}
{% endmacro %}
