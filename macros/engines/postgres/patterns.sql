{# Postgres has regular expressions of its own. Their flags cover the whole pattern, so RE2's are worked into its
   parts. #}

{% macro _postgres_pattern(pattern) %}
    {# Most patterns recur for each field. #}
    {% set known = winnow._dialect().setdefault('_patterns', {}) %}
    {% if pattern in known %}{{ return(known[pattern]) }}{% endif %}
    {% set tokens = modules.re.findall('(?s)\\\\Q.*?\\\\E|' ~ winnow._class_shape() ~ '|'
        ~ winnow._postgres_escape_shape()
        ~ '|\\(\\?P?<\\w+>|\\(\\?[a-zA-Z-]*[:)]|\\{\\d+(?:,\\d*)?\\}|[^\\\\\\[(){$^.]+|.',
            winnow._with_quoting_closed(pattern)) %}
    {# The flags of each open group. #}
    {% set flags, parts = [[]], [] %}
    {% for token in tokens %}
        {% set changed = winnow._matched('\\(\\?([a-zA-Z]*)-?([a-zA-Z]*)([:)])', token) %}
        {% if changed %}
            {% set before = flags[-1] if changed.group(3) == ':' else flags.pop() %}
            {% do flags.append((before + changed.group(1) | list) | reject('in', changed.group(2)) | list) %}
            {% do parts.append('(?:' if changed.group(3) == ':' else '') %}
        {% elif token[0] in '()' %}
            {% do flags.append(flags[-1]) if token[0] == '(' else flags.pop() %}
            {% do parts.append(token[0]) %}
        {% else %}
            {% do parts.append(winnow._postgres_token(token, flags[-1], pattern)) %}
        {% endif %}
    {% endfor %}
    {{ return(known.setdefault(pattern, parts | join)) }}
{% endmacro %}

{% macro _postgres_escape_shape() %}
    {{ return('\\\\[pPx]\\{[^}]*\\}|\\\\[pP].|\\\\x..|\\\\[0-7]{1,3}|\\\\.') }}
{% endmacro %}

{% macro _postgres_token(token, flags, pattern) %}
    {% set plain = {
        '.': '.' if 's' in flags else '[^\\n]',
        '^': '(?:^|(?<=\\n))' if 'm' in flags else '^',
        '$': '(?=\\n|$)' if 'm' in flags else '$',
        '{': '\\{', '\\A': '^', '\\z': '$', '\\b': '\\y', '\\B': '\\Y', '\\d': '\\d', '\\D': '\\D',
    } %}
    {% if token in plain %}
        {{ return(plain[token]) }}
    {% elif token[0] == '{' %}
        {% do winnow._postgres_lacks(modules.re.findall('\\d+', token) | map('int') | max > 255, pattern,
            'a repeat of over 255. Use `min_length` and `max_length`') %}
        {{ return(token) }}
    {% elif token[0] == '[' or (token[0] == '\\' and token[1] != 'Q' and token[1].isalnum()) %}
        {{ return(winnow._postgres_class(token if token[0] == '[' else '[^\\p' ~ token[2:] ~ ']' if token[1] == 'P'
            else '[' ~ token ~ ']', 'i' in flags, pattern)) }}
    {% endif %}
    {% set text = winnow._escaped(token[2:-2]) if token.startswith('\\Q') else token %}
    {% if 'i' not in flags %}{{ return(text) }}{% endif %}
    {% set folded = [] %}
    {% for letter in text %}
        {% do folded.append('[' ~ letter ~ winnow._other_case(letter) ~ ']' if winnow._other_case(letter)
            else letter) %}
    {% endfor %}
    {{ return(folded | join) }}
{% endmacro %}

{% macro _other_case(letter) %}
    {{ return(letter.swapcase() if letter.swapcase() != letter and letter.swapcase() | length == 1 else '') }}
{% endmacro %}

{% macro _postgres_class(token, ignores_case, pattern) %}
    {% set opening = '[^' if token[1] == '^' else '[' %}
    {% set one = '(?:' ~ winnow._postgres_escape_shape() ~ '|.)' %}
    {% set spaces = ' \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000' %}
    {% set named = {
        '\\pZ': spaces, '\\p{Z}': spaces, '\\s': '\\t\\n\\f\\r ', '\\S': '\\S\\v', '\\d': '\\d', '\\D': '\\D',
        '\\w': '\\w', '\\W': '\\W',
        '[:^digit:]': '\\D', '[:^word:]': '\\W', '[:^space:]': '\\S',
    } %}
    {% set parts = [] %}
    {% set shape = '(\\[:\\^?[a-z]+:\\]|\\\\[pP](?:\\{[^}]*\\}|.)|\\\\[dDsSwW])|(' ~ one ~ ')(?:-(' ~ one ~ '))?' %}
    {% set shape_without_groups = modules.re.sub('\\((?!\\?)', '(?:', shape) %}
    {% for member in modules.re.findall('(?s)' ~ shape_without_groups, token[opening | length:-1]) %}
        {% set name, low, high = modules.re.match('(?s)' ~ shape, member).groups('') %}
        {% do winnow._postgres_lacks(name and name not in named and not winnow._matched('\\[:[a-z]+:\\]', name),
            pattern, name ~ '. List the characters in brackets') %}
        {% if name %}
            {% do parts.append(named.get(name)
                or ('[:alpha:]' if ignores_case and name in ['[:upper:]', '[:lower:]'] else name)) %}
        {% else %}
            {% set ends = [winnow._code_of(low), winnow._code_of(high or low)] %}
            {% do parts.append(winnow._postgres_character(ends[0])
                ~ ('-' ~ winnow._postgres_character(ends[1]) if high else '')) %}
            {% do winnow._postgres_lacks(ignores_case and ends[1] - ends[0] > 2000, pattern,
                '(?i) over so wide a range. List both cases') %}
            {% for code in (range(ends[0], ends[1] + 1) if ignores_case else []) %}
                {% do parts.append(winnow._other_case('%c' | format(code))) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(opening ~ parts | join ~ ']') }}
{% endmacro %}

{# The code point of a character, or of RE2's escape for one. #}
{% macro _code_of(written) %}
    {% if written[:2] == '\\x' %}{{ return(written[2:].strip('{}') | int(base=16)) }}{% endif %}
    {% if written[1:].isdigit() %}{{ return(written[1:] | int(base=8)) }}{% endif %}
    {{ return({'\\a': 7, '\\t': 9, '\\n': 10, '\\v': 11, '\\f': 12, '\\r': 13}.get(written)
        or written[-1].encode('utf-32-be').hex() | int(base=16)) }}
{% endmacro %}

{% macro _postgres_character(code) %}
    {% set character = '%c' | format(code) %}
    {{ return('\\' ~ character if character in '\\[]^-' else character if code in range(32, 127)
        else '\\u%04x' | format(code) if code < 65536 else '\\U%08x' | format(code)) }}
{% endmacro %}

{% macro _postgres_lacks(is_used, pattern, feature) %}
    {% if is_used %}
        {% do winnow._refuse("The pattern '" ~ pattern ~ "'", 'Postgres cannot match ' ~ feature ~ '.') %}
    {% endif %}
{% endmacro %}
