{# Each condition holds only where a plain cast must succeed. A pattern that keeps a group costs several times as much
   as one that only matches, and that several times as much as trimming. #}
{% macro _postgres_shortcuts(text, spelling) %}
    {% set value = winnow._postgres_cast(text, spelling.type) %}
    {% if spelling.kind == 'text' %}
        {{ return([[winnow._has_solid_ends(text), text]]) }}
    {% elif spelling.kind == 'boolean' %}
        {{ return([]) }}
    {% elif spelling.kind in ['date', 'timestamp'] %}
        {% set days = '(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31' %}
        {% set time = '([ T]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]{1,6})?(Z|[+]00:00)?)?'
            if spelling.kind == 'timestamp' else '' %}
        {% set shape = ('^[12][0-9]{3}-(' ~ days ~ ')' ~ time ~ '$') | replace('(', '(?:') %}
        {{ return([[text ~ " ~ '" ~ shape ~ "'", value]]) }}
    {% endif %}
    {% set room, scale = [30, 30] if spelling.kind == 'double' else [18, 0] if spelling.kind == 'bigint'
        else winnow._digits_of(spelling.type) %}
    {% set rest = 'btrim(' ~ text ~ ", '0123456789')" %}
    {% set is_plain = rest ~ " = ''" if not scale or spelling.decimal_mark != '.'
        else winnow._case([[text ~ " = '.'", 'false'], ['strpos(' ~ text ~ ", '.') = 0", rest ~ " = ''"]],
            'strpos(' ~ text ~ ", '.') >= octet_length(" ~ text ~ ') - ' ~ scale ~ ' and ' ~ rest ~ " = '.'") %}
    {{ return([['octet_length(' ~ text ~ ') between 1 and ' ~ room ~ ' and ' ~ is_plain, value]]) }}
{% endmacro %}

{% macro _postgres_is_blank(text) %}
    {{ return('ascii(' ~ text ~ ') not between 33 and 126 and ' ~ winnow._matches_blank(text)) }}
{% endmacro %}

{% macro _postgres_block_and_bit(id) %}
    {% set whole = 'cast(' ~ id ~ ' as bigint)' %}
    {{ return(['coalesce(' ~ whole ~ ' >> 6, 0)', 'cast(1 as bigint) << cast(' ~ whole ~ ' & 63 as integer)',
        'bit(64)']) }}
{% endmacro %}
