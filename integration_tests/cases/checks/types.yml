# `ephemeral: false` marks a verdict that needs the tested column's type, which an ephemeral model does not give.

- name: times with a zone are read in UTC
  tables:
    t: "select 1 as id, timestamptz '2026-03-10 02:00:00+00' as ts, timestamp '2026-03-10 02:30:00' as loaded"
    other: "select 1 as id, timestamp '2026-03-10 02:00:00' as ts"
  checks:
    - {test: {partitions_present: {column_name: ts, last: 1}}, expect: pass}
    - {test: {in_range: {column_name: ts, min: "2026-03-10", max: "2026-03-10 02:00:00"}}, expect: pass}
    - {test: {in_range: {column_name: ts, below: "2026-03-09 21:00:00-05:00"}}, expect: fail 1}
    - {test: {in_set: {column_name: ts, values: ["2026-03-10 02:00:00"]}}, expect: pass, ephemeral: false}
    - {test: {aggregate_in_range: {expression: max(ts), max: "2026-03-10 01:59:59"}}, expect: fail 1}
    - {test: {fresh: {column_name: ts, within: 28 hours}}, expect: pass}
    - {test: {fresh: {column_name: ts, within: 27.5 hours}}, expect: fail 1}
    - {test: {arrives_within: {event_time: ts, load_time: loaded, within: 30 minutes}}, expect: pass}
    - {test: {rows_match: {to: $other, key: [ts]}}, expect: pass}
    - {test: {no_orphans: {columns: [ts], to: $other}}, expect: pass}
    - {test: {aggregates_agree: {expression: count(*), to: $other, by: [ts]}}, expect: pass}
    - {test: {aggregates_agree: {expression: max(ts), to: $other}}, expect: pass}
    - {test: {reconciles: {source: $other, time: ts, period: hour}}, expect: pass}

- name: text is converted, never cast
  tables:
    t: "from (values ('9', '2026-3-9', '2026-3-10'), ('1.5', '2026-03-10', null), ('x', 'soon', null)) v(n, day, until)"
    rounded: "from (values (9, '2026-3-9'), (2, '2026-03-10'), (null, 'soon')) v(n, day)"
    numbers: "from (values (9), (2)) v(n)"
  checks:
    - {test: {in_range: {column_name: n, max: 10}}, expect: fail 1, ephemeral: false}
    - {test: {in_range: {column_name: day, min: "2026-03-10"}}, expect: fail 2}
    - {test: {no_orphans: {columns: [n], to: $numbers}}, expect: fail 2}
    - {model: numbers, test: {no_orphans: {columns: [n], to: $t}}, expect: fail 1}
    - {test: {rows_match: {to: $numbers, key: [n]}}, expect: fail 3}
    - {test: {rows_match: {to: $rounded, key: [day], columns: [n]}}, expect: fail 2}
    - {test: {fresh: {column_name: day, within: 6 hours}}, expect: pass}
    - {test: {before_cutoff: {column_name: day}}, expect: fail 1}
    - {test: {no_overlaps: {start: day, end: until}}, expect: fail 1, ephemeral: false}
    - {model: numbers, test: {in_set: {column_name: n, values: ["9", "1.5"]}}, expect: fail 1}

- name: the spelling keys of converts
  tables: {t: "from (values ('1.234,5', '1/2/2026'), ('n/a', ' '), ('1.5', '2026-02-01')) v(amount, day)"}
  checks:
    - {test: {converts: {column_name: amount, type: "decimal(8,2)", decimal_mark: ",", thousands_mark: ".", null_values: [n/a]}}, expect: fail 1}
    - {test: {converts: {column_name: day, type: date, formats: ["%d/%m/%Y"]}}, expect: fail 1}

- name: other types
  tables: {t: "select true as flag, 'x'::enum('x', ' ') as choice, uuid '00000000-0000-0000-0000-000000000001' as id, [1] as items, time '10:00' as clock, 0.1::float as f, 1::utinyint as u"}
  checks:
    - {test: {complete: {columns: [flag, choice, id, items]}}, expect: pass}
    - {test: {in_set: {column_name: flag, values: [false]}}, expect: fail 1}
    - {test: {in_set: {column_name: choice, values: [y, x]}}, expect: pass}
    - {test: {matches: {column_name: id, pattern: '[0-]+1'}}, expect: pass}
    - test: {in_range: {column_name: clock, max: "09:00:00"}}
      expect: fail 1
      not_on: {spark: &no_time It has no TIME column., doris: *no_time, databricks: *no_time, trino: It compares no text with a time of day.}
    - {test: {in_range: {column_name: f, min: 0.1, max: 0.1}}, expect: pass, ephemeral: false}
    - {test: {in_set: {column_name: f, values: [0.1]}}, expect: pass, ephemeral: false}
    - {test: {in_range: {column_name: u, min: -1, max: 1000}}, expect: pass}
    - test:
        schema_matches:
          ordered: true
          columns: [{name: FLAG, type: bool}, choice, {name: id, type: uuid}, {name: items, type: "int[]"}, {name: clock, type: time}, {name: f, type: real}, {name: u, type: bigint}]
      expect: fail 1
      not_on: {spark: &own_names It names types that only DuckDB has., doris: *own_names, postgres: *own_names, trino: *own_names, bigquery: *own_names, databricks: *own_names, snowflake: *own_names}

- name: the contract's types by name
  not_on: {bigquery: Its adapter does not tell a decimal's size.}
  tables: {t: "select 1::bigint as n, 'a' as \"a:b\", 1.5::decimal(4,1) as d, 1e0 as f, true as b, date '2026-01-02' as day, timestamp '2026-01-02' as ts"}
  checks:
    - test:
        schema_matches:
          ordered: true
          columns: [{name: n, type: bigint}, {name: "a:b", type: text}, {name: d, type: "decimal(4,1)"}, {name: f, type: double},
            {name: b, type: boolean}, {name: day, type: date}, {name: ts, type: timestamp}]
      expect: pass
    - test: {schema_matches: {allow_extra: true, columns: [{name: n, type: int}, {name: d, type: "decimal(4,2)"}, {name: day, type: timestamp}, {name: ts, type: date}]}}
      expect: fail 4

- name: typed values print alike
  tables: {t: "select true as b, 12345678.5::double as f, 0::decimal(12,8) as d, timestamp '2026-01-02 03:04:00' as ts, timestamp '2026-01-02 03:04:00.50' as fine"}
  checks:
    - {test: {matches: {column_name: b, pattern: "true"}}, expect: pass}
    - {test: {matches: {column_name: f, pattern: '12345678\.5'}}, expect: pass}
    - {test: {matches: {column_name: d, pattern: '0\.0{8}'}}, expect: pass, not_on: {bigquery: Its decimals keep no zeros at their end.}}
    - {test: {matches: {column_name: ts, pattern: '2026-01-02 03:04:00'}}, expect: pass}
    - {test: {matches: {column_name: fine, pattern: '2026-01-02 03:04:00\.5'}}, expect: pass}

- name: NaN and infinity agree with nothing
  tables:
    t: &odd "select make_date(2026, 3, d::int) as day, if(d = 10, 'nan', '1')::double as last, if(d = 2, 'inf', '1')::double as early from range(1, 11) days(d)"
    same: *odd
    plain: "select make_date(2026, 3, d::int) as day, 1.0 as early from range(1, 11) days(d)"
  checks:
    - {test: {aggregate_in_range: {expression: sum(last), min: 0}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(last), to: $same}}, expect: fail 1}
    - {model: plain, test: {aggregates_agree: {expression: sum(early), to: $same, tolerance: {relative: 0.5, cause: FX}}}, expect: fail 1}
    - {test: {reconciles: {source: $same, time: day, sums: [last]}}, expect: fail 1}
    - {test: {mean_drift: {column_name: last, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: early, time: day, spread: rows}}, expect: fail 1}

- name: NaN is a group like any other, and apart from NULL
  tables:
    t: &groups >-
      select make_date(2026, 3, d::int) as day, g::double as g, if(d = 10 and g = 'nan', null, 1) as v
      from range(1, 11) days(d), (values ('nan'), (null), ('1')) groups(g), range(20) copies
    same: *groups
  checks:
    - {test: {aggregates_agree: {expression: count(*), to: $same, by: [g]}}, expect: pass}
    - {test: {distribution_drift: {column_name: v, time: day, by: [g]}}, expect: fail 1}
    - {test: {volume_drift: {time: day, by: [g], k: 3}}, expect: pass}

- name: no decimal place is lost in a comparison
  tables:
    t: "select 1 as id, 9007199254740993 as big, 10 as amount"
    other: "select 1 as id, 9007199254740992::decimal(38,0) as big, 10.004::decimal(38,3) as amount"
    texts: "select '10.004' as amount"
  checks:
    - {test: {aggregates_agree: {expression: sum(amount), to: $other}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(big), to: $other}}, expect: fail 1}
    - {test: {reconciles: {source: $other, sums: [amount]}}, expect: fail 1}
    - {test: {reconciles: {source: $other, sums: [big]}}, expect: fail 1}
    - {test: {reconciles: {source: $texts, sums: [amount]}}, expect: fail 1}
    - {test: {reconciles: {source: $texts, sums: [amount], tolerance: {absolute: 0.004, cause: rounding}}}, expect: pass}
    - {test: {rows_match: {to: $other, key: [amount], columns: [id]}}, expect: fail 2}
    - {test: {rows_match: {to: $other, key: [id], columns: [big]}}, expect: fail 1}
    - {test: {no_orphans: {columns: [amount], to: $other}}, expect: fail 1}

- name: users' names do not meet winnow's
  tables:
    t: &named |
      select 1 as "a ""b""", 'x' as problem, 2 as observed, 3 as "rows", date '2026-03-10' as period, 4 as judged, 5 as parents, 'a|b' as "two
      lines"
    same: *named
  checks:
    - {test: {unique_key: {columns: ['a "b"', problem, observed, "two\nlines"]}}, expect: pass}
    - {test: {row_count: {min: 2, by: [problem, observed, rows, period]}}, expect: fail 1}
    - {test: {partitions_present: {column_name: period, last: 2, by: [judged]}}, expect: fail 1}
    - {test: {no_orphans: {columns: [parents, 'a "b"'], to: $same}}, expect: pass}
    - {test: {rows_match: {to: $same, key: [problem]}}, expect: pass}
    - {test: {reconciles: {source: $same, time: period, sums: [rows, 'a "b"']}}, expect: pass}
    - {test: {in_set: {column_name: "two\nlines", values: ["{% raw %}{#{% endraw %}", "{% raw %}source (web){% endraw %}", "a|b"]}}, expect: pass}
    - {test: {holds: {expression: "observed = 2 -- why", when: "count(*) over () = 1"}}, expect: pass}

- name: under a column
  tables: {t: "from (values (1, 5), (1, null)) v(id, \"Unit Price\")", parent: "select 5 as price"}
  checks:
    - {column: id, test: {unique_key: {}}, expect: fail 1}
    - {column: Unit Price, test: {complete: {}}, expect: fail 1}
    - {column: Unit Price, test: {no_orphans: {to: $parent, fields: [price]}}, expect: pass}
    - {column: id, test: {holds: {expression: id = 2}}, expect: fail 2}

- name: under a quoted column
  tables: {t: "from (values (5), (null)) v(\"Unit Price\")"}
  checks:
    - {column: Unit Price, quote: true, test: {in_range: {max: 4}}, expect: fail 1}
