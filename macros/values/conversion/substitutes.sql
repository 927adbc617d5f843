{# What stands in for a sender's text: nothing, a default, or other text. #}

{% macro _read_substitutes(given, spelling, ignore_case, location) %}
    {%- set read = {'null_texts': [], 'null_numbers': [], 'rewrite': [], 'map_ignores_case': ignore_case} %}
    {#- A number among a numeric field's null_values stands for that value in every spelling. #}
    {%- for value in winnow._as_list(given.get('null_values')) %}
        {%- if winnow._is_numeric(spelling) and value is number and value is not boolean %}
            {%- do read.null_numbers.extend(winnow._read_constants([value], spelling.type, location, 'null_values')) %}
        {%- else %}
            {%- do read.null_texts.extend(winnow._read_texts([value], location, 'null_values') | map('trim') | list) %}
        {%- endif %}
    {%- endfor %}
    {%- do read.update(map=winnow._read_map(given.map, spelling, ignore_case, location)) if 'map' in given %}
    {%- for entry in (winnow._read_list(given.rewrite, location, 'rewrite') if 'rewrite' in given else []) %}
        {%- do read.rewrite.append(winnow._read_rewrite(entry, location ~ ', rewrite ' ~ loop.index)) %}
    {%- endfor %}
    {%- do read.update(default=winnow._read_default(given.default, spelling, location)) if 'default' in given %}
    {{- return(read) }}
{%- endmacro %}

{# Returns a list of [text, the text to judge in its place]. #}
{% macro _read_map(written, spelling, ignore_case, location) %}
    {%- set pairs, seen = [], {} %}
    {%- for text, to in (winnow._expect(written is mapping and written, location, 'map', written,
        'texts and what each stands for, such as {Ja: "true"}') or {}).items() %}
        {#- YAML has read an unquoted value, which is harmless in a field of that type. #}
        {%- set to = to | lower if to is boolean and spelling.kind == 'boolean'
            else winnow._exact_constant(to | string).plain | replace('.', spelling.decimal_mark or '.')
                if to is number and winnow._is_number(to) and winnow._is_numeric(spelling)
            else '' if to is none else to %}
        {%- set pair = winnow._read_texts([text, to], location, 'map') | map('trim') | list %}
        {%- if '' in pair %}
            {%- do winnow._add_mistake(location, '`map` has nothing on one side of ' ~ winnow._shown(pair | join)
                ~ '. List text that means missing in `null_values`, and give a `default` for what is missing.') %}
        {%- elif pair | length == 2 %}
            {%- set earlier = seen.setdefault(pair[0] | lower if ignore_case else pair[0], pair) %}
            {%- if earlier[1] != pair[1] %}
                {%- do winnow._add_mistake(location, "`map` holds both '" ~ earlier[0] ~ "' and '" ~ text
                    ~ "', which it cannot tell apart. Keep one.") %}
            {%- endif %}
            {%- do pairs.append(pair) %}
        {%- endif %}
    {%- endfor %}
    {{- return(pairs) }}
{%- endmacro %}

{% macro _read_rewrite(entry, location) %}
    {%- set given = winnow._read_mapping(entry, ['pattern', 'to'], location) %}
    {%- if given is none %}{{ return(none) }}{% endif %}
    {%- set pattern = winnow._read_pattern(given.pattern, location) %}
    {#- In double quotes, YAML reads \0 as a control character. #}
    {%- set to = winnow._expect(given.to is string and winnow._matched('([^\\\\\\x00]|\\\\[0-9\\\\])*', given.to),
        location,
        'to', given.to, "text in single quotes, which may be empty. In it, \\1 is a group and \\\\ a backslash") %}
    {%- if pattern and to %}
        {%- set groups = modules.re.findall('\\((?!\\?)|\\(\\?P?<', winnow._bare_pattern(pattern)) | length %}
        {%- for used in modules.re.findall('\\\\.', to) if used[1] | int > groups %}
            {%- do winnow._add_mistake(location, '`to` has ' ~ used ~ ', but the pattern has no such group. '
                ~ 'Put the part to keep in brackets.') %}
        {%- endfor %}
    {%- endif %}
    {{- return({'pattern': pattern, 'to': to}) }}
{%- endmacro %}

{# Returns a constant that the type holds exactly. #}
{% macro _read_default(written, spelling, location) %}
    {%- set kind = spelling.kind %}
    {%- set value = written | trim if written is string else written %}
    {%- set constant = winnow._read_constant(value == 'true' if kind == 'boolean' and value in ['true', 'false']
        else value, spelling.type, location, 'default') %}
    {%- if constant is none %}{{ return(none) }}{% endif %}
    {%- set fits = constant.value.time() | string == '00:00:00' if kind == 'date'
        else not constant.side and constant.plain | int >= -(2 ** 63) and constant.plain | int < 2 ** 63
            if kind == 'bigint'
        else not constant.side if kind == 'decimal' else value != '' %}
    {%- do winnow._expect(fits, location, 'default', written, 'a value that the type ' ~ spelling.type ~ ' holds') %}
    {{- return(dict(constant, sql=winnow._dialect().cast("'" ~ constant.plain ~ "'", spelling.type))
        if winnow._is_numeric(spelling) else constant) }}
{%- endmacro %}

{# Returns trimmed text after `map` or else `rewrite`. A pattern that matches nothing at all must not make a value of
   blank text. #}
{% macro _substituted(trimmed, spelling) %}
    {%- set rewritten = namespace(sql=trimmed) %}
    {%- for rewrite in spelling.rewrite %}
        {%- set rewritten.sql = winnow._dialect().rewrite(rewritten.sql, rewrite.pattern, rewrite.to) %}
    {%- endfor %}
    {%- set otherwise = winnow._case([[trimmed ~ " <> ''", winnow._trimmed(rewritten.sql)]]) if spelling.rewrite
        else trimmed %}
    {%- if not spelling.map %}{{ return(otherwise) }}{% endif -%}
case {{ winnow._folded(trimmed, spelling.map | map('first'), spelling.map_ignores_case) }}
    {%- for text, to in spelling.map %}
    when {{ winnow._folded(winnow._literal(text), [text], spelling.map_ignores_case) }} then {{ winnow._literal(to) }}
    {%- endfor %}
    else {{ winnow._nested(otherwise, 1) }}
end
{%- endmacro %}
