{# Each condition on a value, written once for contracts, single tests and suites.
   A breach is [SQL that is true when the value breaks the condition, the words for that]. #}

{# Returns the breaches of bounds. With `is_spelled`, the value is text that spells a number. #}
{% macro _bound_breaches(value, bounds, is_spelled=false) %}
    {%- set broken_by = {
        'min': ['<', 'is below'], 'above': ['<=', 'is not above'],
        'max': ['>', 'is above'], 'below': ['>=', 'is not below'],
    } %}
    {%- set breaches = [] %}
    {%- for key, bound in bounds.items() %}
        {%- set operator, words = broken_by[key] %}
        {%- if is_spelled %}
            {%- set condition = winnow._dialect().once(value, winnow._is_in_order,
                [operator, winnow._constant_ordering(bound)]) %}
        {%- else %}
            {#- A number that the type cannot hold lies just to one side of `sql`, which decides whether `sql` itself
               breaks it. #}
            {%- set operator = operator[0] ~ ('=' if (bound.side > 0) == (operator[0] == '<') else '')
                if bound.get('side') else operator %}
            {%- set condition = value ~ ' ' ~ operator ~ ' ' ~ bound.sql %}
        {%- endif %}
        {%- do breaches.append([condition, words ~ ' ' ~ bound.shown]) %}
    {%- endfor %}
    {{- return(breaches) }}
{%- endmacro %}

{# Returns text ready to be compared with a list of words. #}
{% macro _folded(text, words, ignore_case=true) %}
    {{- return(winnow._dialect().folded(text, words | join) if ignore_case else text) }}
{%- endmacro %}

{# No value equals a number that its type cannot hold. #}
{% macro _is_member(value, members, ignore_case=false) %}
    {%- set literals = [] %}
    {%- for member in members if not member.get('side') %}
        {%- do literals.append(winnow._folded(member.sql, [member.value], ignore_case)) %}
    {%- endfor %}
    {%- set value = winnow._folded(value, members | map(attribute='value'), ignore_case) %}
    {{- return(value ~ ' in (' ~ literals | join(', ') ~ ')' if literals else 'false') }}
{%- endmacro %}

{% macro _set_breach(is_member, members, forbidden=false) %}
    {{- return([
        is_member if forbidden else 'not (' ~ is_member ~ ')',
        ('is one of the forbidden ' if forbidden else 'is not one of ') ~ members[:10] | join(', ', attribute='shown')
            ~ (' or ' ~ (members | length - 10) ~ ' more' if members | length > 10 else ''),
    ]) }}
{%- endmacro %}

{% macro _text_breaches(text, limits) %}
    {%- set sql = winnow._dialect() %}
    {%- set breaches = [] %}
    {%- if limits.pattern is not none %}
        {%- do breaches.append([
            'not ' ~ sql.matches_column(text, limits.pattern), 'does not match ' ~ limits.pattern,
        ]) %}
    {%- endif %}
    {%- for key, operator, words in [['min_length', ' < ', 'is shorter than '], ['max_length', ' > ',
        'is longer than ']] if limits[key] is not none %}
        {%- do breaches.append([sql.length(text) ~ operator ~ limits[key], words ~ limits[key] ~ ' characters']) %}
    {%- endfor %}
    {{- return(breaches) }}
{%- endmacro %}

{# Returns whether a rule applies, which it does under an unknown `when`. #}
{% macro _rule_applies(when) -%}
    coalesce({{ winnow._user_sql(when) }}, true)
{%- endmacro %}

{# Returns the breach of a rule, which an unknown result does not satisfy. #}
{% macro _rule_breach(holds, when=none) %}
    {{- return([
        (winnow._rule_applies(when) ~ ' and ' if when else '') ~ 'not coalesce(' ~ winnow._user_sql(holds) ~ ', false)',
        'does not hold: ' ~ holds.split() | join(' ') ~ (' (when ' ~ when.split() | join(' ') ~ ')' if when else ''),
    ]) }}
{%- endmacro %}

{# Returns breaches as CASE branches that give their words, after the name of what is judged. #}
{% macro _breach_branches(name, breaches) %}
    {%- set branches = [] %}
    {%- for condition, words in breaches %}
        {%- do branches.append([condition, winnow._literal((name ~ ' ' ~ words) | trim)]) %}
    {%- endfor %}
    {{- return(branches) }}
{%- endmacro %}

{% macro _conversion_words(spelling) %}
    {{- return('does not convert to ' ~ spelling.type
        ~ (' as ' ~ spelling.formats | map('join') | join(' or ') if spelling.formats else '')
        ~ (' in ' ~ spelling.timezone if spelling.timezone else '')) }}
{%- endmacro %}

{# Returns "name = value", for a person. A group is named like this in the console too, so a sensitive one is hidden. #}
{% macro _named_value(column) %}
    {%- if column.get('groups') and winnow._is_sensitive(column.groups, column.name) %}
        {{- return(winnow._literal(column.name ~ ' = ' ~ winnow._hidden())) }}
    {%- endif -%}
    concat({{ winnow._literal(column.name ~ ' = ') }}, coalesce({{ winnow._as_text(column) }}, 'NULL'))
{%- endmacro %}
