# The faster plans, at their edges.

- name: whole numbers at the edges of their blocks
  tables:
    t: |
      select i as input_id from range(-130, 130) r(i)
      union all from (values (9223372036854775807), (-9223372036854775808))
    repeats: |
      select i as input_id from range(-130, 130) r(i)
      union all from (values (-65), (-64), (-1), (63), (63), (63), (128), (null),
        (9223372036854775807), (9223372036854775807), (-9223372036854775808), (-9223372036854775808))
    a_null: select null::bigint as input_id
    tiny: select i::tinyint as input_id from (values (-128), (-128), (127), (127), (0)) v(i)
    even: select i as input_id from range(-130, 130, 2) r(i) union all select -9223372036854775808
    odd: select i as input_id from range(-129, 130, 2) r(i) union all select 9223372036854775807
    # As many ids as `odd` has in each block, but 62 is there in place of 63.
    swapped: select if(i = 63, 62, i) as input_id from range(-129, 130, 2) r(i) union all select 9223372036854775807
    beyond: select i as input_id from range(-129, 130, 2) r(i) union all from (values (9223372036854775807), (1000))
  checks:
    - {test: &unique {unique_key: {columns: [input_id]}}, expect: pass}
    - {model: repeats, test: *unique, expect: fail 8}
    - {model: a_null, test: *unique, expect: fail 1}
    - {model: tiny, test: *unique, expect: fail 2}
    - {test: {routed_once: {accepted: $even, rejected: $odd}}, expect: pass}
    - {test: {routed_once: {accepted: $even, rejected: $swapped}}, expect: fail 2}
    - {test: {routed_once: {accepted: $even, rejected: $beyond}}, expect: fail 1}
    - {model: a_null, test: {routed_once: {accepted: $a_null, rejected: $even}}, expect: fail 132}

- name: patterns against the whole of a text, an empty one too
  tables:
    t: from (values (''), ('a'), ('ab'), ('b'), ('xb'), ('a' || chr(10)), ('a)'), (null)) v(text)
  checks:
    - {test: {matches: {column_name: text, pattern: 'a*'}}, expect: fail 5}
    - {test: {matches: {column_name: text, pattern: 'a+'}}, expect: fail 6}
    - {test: {matches: {column_name: text, pattern: 'a|b'}}, expect: fail 5}
    - {test: {matches: {column_name: text, pattern: 'a|ab'}}, expect: fail 5}
    - {test: {matches: {column_name: text, pattern: '(?m)a$'}}, expect: fail 6, not_on: {snowflake: Its patterns have no flag for a part of them.}}
    - {test: {matches: {column_name: text, pattern: '(?i)^A(B)??$'}}, expect: fail 5}
    - {test: {matches: {column_name: text, pattern: '\Qa)'}}, expect: fail 6}
    - {test: {matches: {column_name: text, pattern: '\Qa\E\Q)'}}, expect: fail 6}
    - {test: {matches: {column_name: text, pattern: '\\Q|\Qa\E'}}, expect: fail 6}

- name: more row checks than share a scan
  tables: {t: "from (values (1, 5), (null, -1), (3, -2)) v(id, amount)"}
  checks:
    - test:
        suite:
          checks: [{complete: {columns: [id]}}, &sound {complete: {columns: [amount]}},
            *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound,
            *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound,
            *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound, *sound,
            {holds: {expression: "sum(amount) over () > 2"}}, {in_range: {column_name: amount, min: 0}}]
      expect: fail 3
