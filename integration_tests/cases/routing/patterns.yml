# RE2 syntax that another engine's regular expressions would read in another way.
- {name: a dot stops only at a line feed, convert: {pattern: 'a.b'}, accepts: {"a\rb": "a\rb", "a\u2028b": "a\u2028b", "a😀b": "a😀b"}, rejects: ["a\nb", "ab"]}
- {name: a dollar is the very end, convert: {pattern: '(?s)a$.*|x'}, accepts: {a: a}, rejects: ["a\nb", xa]}
- {name: a dollar ends each line under m, convert: {pattern: '(?ms)a$.^b'}, accepts: {"a\nb": "a\nb"}, rejects: ["a\rb"], not_on: {snowflake: Its patterns have no flag for a part of them.}}
- name: classes of ASCII
  convert: {pattern: '(?i)[[:upper:]][[:^digit:]][a-c[&][]x\-][^\s\pZ]'}
  accepts: {"axB]é": "axB]é", "Z:[-1": "Z:[-1"}
  rejects: [":x&]a", "A1&]a", "Axd]a", "Éxa]a"]
- name: classes
  not_on: {postgres: &ascii Its patterns have no Unicode classes., snowflake: *ascii}
  convert: {pattern: '[[:upper:]][[:^digit:]][a[&&]\p{Greek}\p{^Greek}[]x]'}
  accepts: {"Ax&αa]": "Ax&αa]", "Z:[ωbx": "Z:[ωbx"}
  rejects: [":x&αa]", "A1&αa]", "Ax&aa]", "Ax&αα]"]
- {name: case folds beyond ASCII, convert: {pattern: '(?iU)(?P<city>zürich)'}, accepts: {ZÜRICH: ZÜRICH}, rejects: [ZURICH]}
- {name: digits and words are ASCII, convert: {pattern: '\d\w\b.\s?x'}, accepts: {1aéx: 1aéx}, rejects: ["١aéx", "1éax", "1abx", "1a-\vx"]}
- {name: escapes and braces, convert: {pattern: 'a{,2}\101\v\Q.*\E[$]{1}'}, accepts: {"a{,2}A\v.*$": "a{,2}A\v.*$"}, rejects: ["aA\v.*$", "a{,2}A\n.*$"]}
- name: a value that looks like a variable
  convert: {values: ['${env:HOME}', '100%s', 'a\%', 'a;b']}
  accepts: {'${env:HOME}': '${env:HOME}', '100%s': '100%s', 'a\%': 'a\%', 'a;b': 'a;b'}
  rejects: ['a%']
- name: the codes of formats
  convert: {type: timestamp, formats: ['%Y.%j', '%d %B %y %I:%M %p', '%b %d %Y %H:%M:%S.%f%z', '%Y%m']}
  accepts:
    "2024.366": "2024-12-31 00:00:00"
    "2 MARCH 68 12:05 am": "2068-03-02 00:05:00"
    "2 march 69 12:05 PM": "1969-03-02 12:05:00"
    "Mar 8 2026 2:30:00.25-0330": "2026-03-08 06:00:00.250000"
    "Dec 31 9999 23:59:59.0Z": "9999-12-31 23:59:59"
    "202603": "2026-03-01 00:00:00"
  rejects: ["2026.366", "2026.0", "9999.999", "2 Marzo 68 12:05 am", "Feb 30 2026 2:30:00.0Z", "Dec 31 9999 23:59:59.0-01", "202613"]
