# Each entry of a dialect that gives an expression. An argument such as {bigint: "7"} is SQL for that constant, {sql: ...}
# is SQL by the engine's name, {parts: ...} is that text in parts, and any other is passed as it is. `rows` are those of the
# column v, `within` is SQL around the entry's, and `gives` is the constant that must come back, or its column's name.
# Those that the others rest on come first.
- {entry: literal, arguments: ["it's a \\d, 100%s ${x} \"é\"\n😀"], gives: {text: "it's a \\d, 100%s ${x} \"é\"\n😀"}}
- {entry: cast, arguments: [{text: "2026-01-02 03:04:05.123456"}, timestamp], gives: {timestamp: "2026-01-02 03:04:05.123456"}}
- {entry: cast, arguments: [{text: "9007199254740993"}, bigint], gives: {bigint: "9007199254740993"}}
- {entry: cast, arguments: [{text: "0.1"}, double], gives: {double: "0.1"}}
- {entry: quote, arguments: ["Select it"], within: "select 7 as {}", gives: {name: Select it}}
- {entry: constants, arguments: [[["1", "2"], ["3", "4"]], [a, b]], within: "select sum(a * b) as answer from {}", gives: {bigint: "14"}}
- {entry: series, arguments: [5], within: "select 100 * count(*) + sum(_step) as answer from {}", gives: {bigint: "510"}}

- {entry: length, arguments: [{text: "é😀 "}], gives: {bigint: "3"}}
- {entry: in_code_order, arguments: [{text: Z}], within: "{} < 'a'", gives: {boolean: "true"}}
- {entry: in_code_order, arguments: [{text: Z}], gives: {text: Z}}
- {entry: folded, arguments: [{text: ÉTÉ}, été], gives: {text: été}}
- {entry: uncollated, arguments: [{text: Ab}, text], gives: {text: Ab}}
- {entry: matches, arguments: [{text: ab}, 'a|ab'], gives: {boolean: "true"}}
- {entry: matches, arguments: [{text: "ab\n"}, 'ab'], gives: {boolean: "false"}}
- {entry: matches, arguments: [{text: "٣"}, '\d'], gives: {boolean: "false"}}
- {entry: matches_column, arguments: [{text: ""}, 'a*'], gives: {boolean: "true"}}
- {entry: matches_column, arguments: [{text: xa}, 'a|b'], gives: {boolean: "false"}}
- {entry: is_blank, arguments: [{text: "\t\u00a0"}], gives: {boolean: "true"}}
- {entry: is_blank, arguments: [{text: " a"}], gives: {boolean: "false"}}
- {entry: replace, arguments: [{text: a1b2}, '([a-z])(x)?(\d)', '\3\2\10'], gives: {text: 1a02b0}}
- {entry: replace, arguments: [{text: "-0"}, '^-(0)$|^(-0)$', '\1+\2'], gives: {text: "0+"}}
- {entry: replace, arguments: [{text: 'a]-\^b'}, '[\]\-\\^]', ''], gives: {text: ab}}
- {entry: rewrite, arguments: [{text: "ab-ab"}, 'a', '$\0\\'], gives: {text: '$a\b-$a\b'}}
- entry: rewrite
  arguments: [{text: "ab-ab"}, 'a|ab', x]
  gives: {text: xb-xb}
  not_on: {snowflake: It may take another match than RE2 does.}
- {entry: extract, arguments: [{text: a12b3}, '(\d+)'], gives: {text: "12"}}
- {entry: extract, arguments: [{text: ab}, '(\d+)'], gives: {text: ""}}
- {entry: parts, arguments: [{text: "a|b"}], within: "({}) is not null", gives: {boolean: "true"}}
- {entry: part, arguments: [{parts: "|a.||b\nc"}, 4], gives: {text: "b\nc"}}
- {entry: part, arguments: [{parts: "|a"}, 3], within: "coalesce({}, '')", gives: {text: ""}}
- {entry: joined, arguments: [[{text: a}, {text: null}, {text: b}], "; "], gives: {text: "a; b"}}
- {entry: listed, arguments: [v, ", ", v], rows: {text: [b, null, a]}, gives: {text: "a, b"}}
- {entry: digest, arguments: [{text: é}], gives: {text: 66ddcd97cfdeabb2f6fb8a999b4bc76f}}
- {entry: from_hex, arguments: [{text: f0000000000000a}], gives: {bigint: "1080863910568919050"}}
- {entry: value_or_error, arguments: [{bigint: "7"}, "1 = 1", ["'a'", "'b'", "'c'"]], gives: {bigint: "7"}}
- {entry: value_or_error, arguments: [v, "v is not null", ["'a'", "'b'", "'c'"]], rows: {bigint: [null]}, gives: {bigint: null}}

- {entry: try_cast, arguments: [{text: "-7"}, bigint], gives: {bigint: "-7"}}
- {entry: try_cast, arguments: [{text: "9223372036854775808"}, bigint], gives: {bigint: null}}
- {entry: try_cast, arguments: [{text: "2026-02-30"}, date], gives: {date: null}}
- {entry: try_cast, arguments: [{text: "+.5"}, "decimal(4,2)"], gives: {decimal: "0.5"}}
- {entry: try_cast, arguments: [{text: ""}, double], gives: {double: null}}
- {entry: narrowed, arguments: [{"decimal(20,0)": "7"}, "decimal(2,0)"], gives: {bigint: "7"}}
- {entry: narrowed, arguments: [{"decimal(20,0)": "700"}, "decimal(2,0)"], gives: {bigint: null}}
- {entry: sized, arguments: [{"decimal(4,2)": "1.50"}, "decimal(4,2)"], gives: {double: "1.5"}}
- {entry: printed, arguments: [{timestamp: "2026-01-02 03:04:05.5"}, timestamp], gives: {text: "2026-01-02 03:04:05.5"}}
- {entry: printed, arguments: [{double: "1e7"}, double], gives: {text: "10000000.0"}}
- {entry: printed, arguments: [{boolean: "true"}, boolean], gives: {text: "true"}}
- {entry: is_text, arguments: [{text: a}], gives: {boolean: "true"}}
- {entry: shortest, arguments: [{double: "0.1"}, false], gives: {text: "0.1"}}
- {entry: shortest, arguments: [{double: "0.30000000000000004"}, false], within: "substr(replace(replace({}, '0.', ''), '.', ''), 1, 17)", gives: {text: "30000000000000004"}}
- {entry: printed, arguments: [{double: "1234.5678901234"}, double], gives: {text: "1234.5678901234"}}
- {entry: once, arguments: ["(3 +\n4)", {macro: _unchanged}, []], gives: {bigint: "7"}}
- {entry: shortcuts, arguments: [{text: "7"}, {spelling: bigint}], within: "coalesce({}, 7)", gives: {bigint: "7"}}
- {entry: shortcuts, arguments: [{text: "7.5"}, {spelling: bigint}], gives: {bigint: null}}
- {entry: step_shortcuts, arguments: [epoch_micros, {text: "7.5"}, {spelling: timestamp}], gives: {timestamp: null}}
- {entry: same, arguments: [{text: null}, {text: null}], gives: {boolean: "true"}}
- {entry: same, arguments: [{text: a}, {text: null}], gives: {boolean: "false"}}
- {entry: same_key, arguments: [{bigint: null}, {bigint: null}], gives: {boolean: "true"}}
- {entry: same_key, arguments: [{bigint: "1"}, {bigint: "2"}], gives: {boolean: "false"}}
- entry: partition_key
  arguments: [v]
  rows: {double: ["1", null, "1", "2"]}
  within: "select sum(alike) as answer from (select count(*) over (partition by {}) as alike from given) as counted"
  gives: {bigint: "6"}
- {entry: extreme, arguments: [max, v, boolean], rows: {boolean: ["false", null, "true"]}, gives: {boolean: "true"}}
- {entry: extreme, arguments: [min, v, bigint], rows: {bigint: ["2", null, "1"]}, gives: {bigint: "1"}}
- entry: member
  arguments:
    - sql:
        bigquery: struct(7 as f1)
        databricks: named_struct('f1', 7)
        duckdb: "{'f1': 7}"
        postgres: row(7)
        spark: named_struct('f1', 7)
        trino: cast(row(7) as row(f1 bigint))
    - f1
  gives: {bigint: "7"}

- {entry: is_finite, arguments: [{double: "1e308"}], gives: {boolean: "true"}}
- {entry: is_finite, arguments: [{double: NaN}], gives: {boolean: "false"}}
- {entry: is_nan, arguments: [{double: NaN}], gives: {boolean: "true"}}
- {entry: is_nan, arguments: [{double: null}], gives: {boolean: "false"}}
- {entry: rounded, arguments: [{double: "2.346"}, 2], gives: {double: "2.35"}}
- {entry: mean, arguments: [v], rows: {double: ["1", null, "2"]}, gives: {double: "1.5"}}
- {entry: sample_deviation, arguments: [v], rows: {double: ["1", "3", "5"]}, gives: {double: "2"}}
- {entry: sample_deviation, arguments: [v], rows: {double: ["1"]}, gives: {double: null}}
- entry: is_suspect
  arguments: [v, [given]]
  rows: {bigint: ["1", "1", "200"]}
  within: "select count(*) as answer from given where v = 1 and {}"
  gives: {bigint: "2"}

- {entry: add_time, arguments: [{timestamp: "2026-01-31 00:00:00"}, "1", month], gives: {timestamp: "2026-02-28 00:00:00"}}
- {entry: add_time, arguments: [{timestamp: "2026-03-08 01:30:00"}, "1", hour], gives: {timestamp: "2026-03-08 02:30:00"}}
- {entry: add_time, arguments: [{timestamp: "2026-01-01 00:00:00"}, "-1", microsecond], gives: {timestamp: "2025-12-31 23:59:59.999999"}}
- {entry: add_time, arguments: [{timestamp: "2026-01-01 00:00:00"}, "2", week], gives: {timestamp: "2026-01-15 00:00:00"}}
- {entry: truncate, arguments: [{timestamp: "2026-03-08 23:59:59"}, week], gives: {timestamp: "2026-03-02 00:00:00"}}
- {entry: truncate, arguments: [{timestamp: "2026-03-08 02:30:00"}, hour], gives: {timestamp: "2026-03-08 02:00:00"}}
- {entry: seconds_between, arguments: [{timestamp: "2026-03-08 00:00:00"}, {timestamp: "2026-03-09 00:00:00.5"}], gives: {double: "86400.5"}}
- {entry: weekday, arguments: [{timestamp: "2026-03-08 23:00:00"}], gives: {text: sun}}
- {entry: day_of_year, arguments: [{date: "2024-12-31"}], gives: {bigint: "366"}}
- {entry: parse_instant, arguments: [{text: "2026-1-2 9:05-01:30"}], gives: {timestamp: "2026-01-02 10:35:00"}}
- {entry: parse_time, arguments: [{text: "2/1/68 12:05 am"}, "%d/%m/%y %I:%M %p"], gives: {timestamp: "2068-01-02 00:05:00"}}
- {entry: parse_time, arguments: [{text: "30/02/2026"}, "%d/%m/%Y"], gives: {timestamp: null}}
- {entry: to_local, arguments: [{timestamp: "2026-07-01 12:00:00.5"}, Europe/Berlin], gives: {timestamp: "2026-07-01 14:00:00.5"}}
- entry: to_utc
  arguments:
    - sql:
        bigquery: &literal timestamp '2026-01-02 03:00:00+01:00'
        databricks: *literal
        doris: &cast cast('2026-01-02 03:00:00+01:00' as timestamptz)
        duckdb: *cast
        postgres: *cast
        snowflake: *cast
        spark: *literal
        trino: *literal
  gives: {timestamp: "2026-01-02 02:00:00"}
