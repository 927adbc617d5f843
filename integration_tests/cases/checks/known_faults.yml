# Faults that data-quality tools are known to have.

- name: completeness
  tables: {t: "from (values (1, 'a'), (2, null), (null, null), (4, ' '), (5, chr(9))) v(id, \"Unit Name\")"}
  checks:
    - {test: {complete: {columns: [id, Unit Name]}}, expect: fail 4}
    - {test: {complete: {columns: [Unit Name], blank_is_missing: false}}, expect: fail 2}
    - {test: {complete: {columns: [id], max_share: 0.2}}, expect: pass}
    - {test: {complete: {columns: [id], max_share: 0.19}}, expect: fail 1}
    - {test: {complete: {columns: [id]}}, config: {where: "id > 0"}, expect: pass}
    - {test: {complete: {columns: [id]}}, config: {severity: warn, store_failures: true}, expect: warn 1}
    - {test: {complete: {columns: [id]}}, unowned: true, refused: owner}
    - {test: {complete: {columns: [no_such]}}, refused: no_such}
    - {test: {row_count: {min: 5, max: 5}}, expect: pass}
    - {test: {row_count: {max: 1, by: [Unit Name]}}, expect: fail 1}

- name: an empty table
  tables: {t: &empty "select 1 as id, timestamp '2026-03-11' as ts where false", other: *empty, full: "select 1 as id"}
  checks:
    - {test: {complete: {columns: [id], max_share: 0.1}}, expect: pass}
    - {test: {unique_key: {columns: [id]}}, expect: pass}
    - {test: {row_count: {min: 1}}, expect: fail 1}
    - {test: {fresh: {column_name: ts, within: 1 day}}, expect: fail 1}
    - {test: {aggregate_in_range: {expression: avg(id), min: 0}}, expect: fail 1}
    - {test: {partitions_present: {column_name: ts, last: 3}}, expect: fail 3}
    - {test: {mean_drift: {column_name: id, time: ts}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(id), to: $other}}, expect: pass}
    - {test: {aggregates_agree: {expression: sum(id), to: $full}}, expect: fail 1}

- name: partitions
  tables: {t: "from (values (date '2026-03-07', 'n'), ('2026-03-09', 'n'), ('2026-03-09', 's'), ('2026-03-11', 'n')) v(day, shop)"}
  checks:
    - {test: {partitions_present: {column_name: day, last: 4}}, expect: fail 2}
    - {test: {partitions_present: {column_name: day, last: 1, settle: 12 hours}}, expect: pass}
    - {test: {partitions_present: {column_name: day, start: "2026-03-06", end: "2026-03-08"}}, expect: fail 2}
    - {test: {partitions_present: {column_name: day, start: "2026-03-07", end: "2026-03-09", by: [shop]}}, expect: fail 3}

- name: hours across a clock change
  tables: {t: "select timestamptz '2026-03-08 00:00:00+00' + to_hours(i) as ts from range(24) r(i)"}
  test: {partitions_present: {column_name: ts, period: hour, start: "2026-03-08 00:00:00", end: "2026-03-08 23:00:00"}}
  expect: pass

- name: uniqueness
  tables: {t: "from (values (1, 'A-1', '2'), (2, 'A', '1-2'), (3, 'B', '1'), (4, 'B', '1'), (4, 'C', null)) v(id, a, b)"}
  checks:
    - {test: {unique_key: {columns: [a, b]}}, config: {where: "id < 4"}, expect: pass}
    - {test: {unique_key: {columns: [a, b]}}, expect: fail 2}
    - {test: {unique_key: {columns: [id, a]}}, expect: pass}
    - {test: {no_double_ingestion: {columns: [a], surrogate: id}}, expect: fail 1}
    - {test: {no_double_ingestion: {columns: [id], surrogate: id}}, refused: surrogate}

- name: retry storms
  tables:
    t: |
      from (values ('pay', null, timestamp '2026-03-01 10:00:58'), ('pay', null, '2026-03-01 10:01:02'),
        ('pay', null, '2026-03-01 10:01:07'), ('pay', null, '2026-03-01 11:00:00'), ('pay', 1, '2026-03-01 11:00:01')) v(kind, n, ts)
  checks:
    - {test: {no_retry_storm: {columns: [kind, n], time: ts, within: 5 seconds}}, expect: fail 2}
    - {test: {no_retry_storm: {columns: [kind, n], time: ts, within: 3 seconds}}, expect: pass}

- name: overlaps
  tables: {t: "from (values ('a', 1, 10), ('a', 2, 3), ('a', 4, 5), ('b', 1, 2), ('b', 2, null), ('c', 1, null), ('c', 5, 6)) v(k, lo, hi)"}
  test: {no_overlaps: {start: lo, end: hi, by: [k]}}
  expect: fail 3

- name: validity
  tables: {t: "from (values (0.0::double, 'men''s', '7'), (5, 'a\\b', '1.5'), ('nan', 'TOYS', null), (null, null, '0x1F')) v(\"order\", kind, n)"}
  checks:
    - {test: {in_range: {column_name: order, min: 0}}, expect: fail 1}
    - {test: {in_range: {column_name: order, above: 0, max: 5}}, expect: fail 2}
    - {test: {in_range: {column_name: order}}, refused: min}
    - {test: {in_set: {column_name: kind, values: ["men's", 'a\b', toys]}}, expect: fail 1}
    - {test: {in_set: {column_name: kind, values: ["men's", 'a\b', toys], ignore_case: true}}, expect: pass}
    - {test: {in_set: {column_name: kind, forbidden: [TOYS]}}, expect: fail 1}
    - {test: {matches: {column_name: n, pattern: '\d'}}, expect: fail 2}
    - {test: {matches: {column_name: kind, max_length: 4}}, expect: fail 1}
    - {test: {converts: {column_name: n, type: bigint}}, expect: fail 2}

- name: an unknown result does not hold
  tables: {t: "from (values (5, 9), (4, null)) v(paid, total)"}
  checks:
    - {test: {holds: {expression: paid <= total}}, expect: fail 1}
    - {test: {holds: {expression: paid <= total, when: total is not null}}, expect: pass}
    - {test: {holds: {expression: paid = 5 or paid = 6}}, expect: fail 1}

- name: a share is not rounded
  tables: {t: "select nullif(i, 0) as id from range(50000) r(i)"}
  test: {complete: {columns: [id], max_share: 0.00001}}
  expect: fail 1

- name: NULL is a group
  tables: {t: &shops "from (values ('n', 10), (null, 80), (null, 70)) v(shop, amount)", same: *shops, north: "select 'n' as shop, 10 as amount"}
  checks:
    - {test: {aggregate_in_range: {expression: sum(amount), max: 100, by: [shop]}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(amount), to: $same, by: [shop]}}, expect: pass}
    - {test: {aggregates_agree: {expression: count(*), to: $north, by: [shop]}}, expect: fail 1}
    - {model: north, test: {aggregates_agree: {expression: sum(amount), to: $same, by: [shop], tolerance: {relative: 0.01, cause: FX}}}, expect: fail 1}

- name: tolerances
  tables: {t: "select -100.0 as a, 0 as z, 1.1::double + 2.2::double as f", other: "select -900.0 as a, -100.5 as b, 0 as z, 3.3::double as f"}
  checks:
    - {test: {aggregates_agree: {expression: sum(a), to: $other, tolerance: &fx {relative: 0.01, cause: FX}}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(a), to: $other, to_expression: sum(b), tolerance: *fx}}, expect: pass}
    - {test: {aggregates_agree: {expression: sum(a), to: $other, to_expression: sum(z), tolerance: *fx}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(z), to: $other, tolerance: *fx}}, expect: pass}
    - {test: {aggregates_agree: {expression: sum(f), to: $other, tolerance: {absolute: 0.001, cause: float rounding}}}, expect: pass}
    - {test: {aggregates_agree: {expression: sum(f), to: $other, tolerance: {absolute: 0.001}}}, refused: cause}

- name: orphans
  tables:
    t: "from (values (7, 1), (8, 1), (8, 1), (7, 2), (null, null), (7, null)) v(id, line)"
    parent: "from (values (7, 1, true), (7, 1, true), (7, 2, false), (null, 1, true)) v(pid, pline, live)"
  checks:
    - {test: {no_orphans: {columns: [id], to: $parent, fields: [pid]}}, expect: fail 2}
    - {test: {no_orphans: {columns: [id, line], to: $parent, fields: [pid, pline]}}, expect: fail 3}
    - {test: {no_orphans: {columns: [id, line], to: $parent, fields: [pid, pline], to_where: live}}, expect: fail 4}

- name: timeliness
  tables:
    t: |
      from (values ('n', timestamp '2026-03-11 05:00:00', timestamp '2026-03-11 05:10:00', date '2026-03-10'),
        ('s', '2001-01-01', '2001-01-02', '2026-03-10'), ('s', '2999-01-01', '2026-03-11', '2026-03-10')) v(shop, ts, loaded, day)
  checks:
    - {test: {fresh: {column_name: ts, within: 1 hour}}, expect: pass}
    - {test: {fresh: {column_name: ts, within: 59 minutes}}, expect: fail 1}
    - {test: {fresh: {column_name: ts, within: 1 day, by: [shop]}}, expect: fail 1}
    - {test: {fresh: {column_name: day, within: 1 day}}, expect: pass}
    - {test: {fresh: {column_name: ts, within: soon}}, refused: soon}
    - {test: {before_cutoff: {column_name: ts}}, expect: fail 1}
    - {test: {before_cutoff: {column_name: ts, cutoff: "2026-03-11 05:00:00"}}, expect: fail 2}
    - {test: {arrives_within: {event_time: ts, load_time: loaded, within: 10 minutes}}, expect: fail 2}

# Days 1 to 9 are the baseline, day 10 is judged, day 11 is still loading.
- name: drift
  tables:
    t: |
      select make_date(2026, 3, d::int) as day,
        case when d = 11 then 9999 else 99 + d % 3 end as steady,
        case when d = 10 then 500 else 99 + d % 3 end as spike,
        case when d = 10 then 110 else 99 + d % 3 end + (i % 2) * 100 as noisy,
        40.1::double as flat,
        case when d = 10 then 4000 else 40 end as jump,
        case when i < 1 then null else 1 end as usual_nulls,
        case when i < 1 or (d = 10 and i < 3) then null else 1 end as more_nulls,
        case when i < 1 or (d = 10 and i < 6) then null else 1 end as most_nulls,
        case when d = 10 and i = 0 then null else 1 end as first_null,
        case when i < 5 then 'a' else 'b' end as same_mix,
        case when i < 5 then 'a' when d = 10 then 'c' else 'b' end as new_mix
      from range(1, 12) days(d), range(10) r(i)
  checks:
    - {test: {mean_drift: {column_name: steady, time: day}}, expect: pass}
    - {test: {mean_drift: {column_name: spike, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: noisy, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: noisy, time: day, spread: rows}}, expect: pass}
    - {test: {mean_drift: {column_name: flat, time: day}}, expect: pass}
    - {test: {mean_drift: {column_name: jump, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: steady, time: day, min_baseline: 10}}, expect: fail 1}
    - {test: {null_rate_drift: {column_name: usual_nulls, time: day}}, expect: pass}
    - {test: {null_rate_drift: {column_name: more_nulls, time: day}}, expect: pass}
    - {test: {null_rate_drift: {column_name: more_nulls, time: day, k: 0}}, expect: fail 1}
    - {test: {null_rate_drift: {column_name: most_nulls, time: day}}, expect: fail 1}
    - {test: {null_rate_drift: {column_name: first_null, time: day}}, expect: fail 1}
    - {test: {volume_drift: {time: day}}, expect: pass}
    - {test: {volume_drift: {time: day}}, config: {where: "day <> cast('2026-03-10' as date)"}, expect: fail 1}
    - {test: {distribution_drift: {column_name: same_mix, time: day}}, expect: pass}
    - {test: {distribution_drift: {column_name: new_mix, time: day}}, expect: fail 1}

- name: an empty day after an uneven baseline
  tables: {t: "select make_date(2026, 3, d::int) as day from range(1, 10) days(d), range(100) r(i) where i < 1 + 99 * (d % 2)"}
  test: {volume_drift: {time: day}}
  expect: fail 1

- name: every input has one destination
  tables:
    t: "select i as input_id from range(1, 5) r(i)"
    good: "from (values (1), (2), (3)) v(input_id)"
    swapped: "from (values (1), (2), (4)) v(input_id)"
    padded: "from (values (1), (1), (2), (3), (9)) v(input_id)"
    bad: "select 4 as input_id"
  checks:
    - {test: {routed_once: {accepted: $good, rejected: $bad}}, expect: pass}
    - {test: {routed_once: {accepted: $swapped, rejected: $bad}}, expect: fail 2}
    - {test: {routed_once: {accepted: $padded, rejected: $bad}}, expect: fail 2}

- name: reconciliation
  tables:
    src: "from (values (date '2026-03-09', 10), ('2026-03-09', 10), ('2026-03-09', -1), ('2026-03-10', 20), ('2026-03-11', 30)) v(day, amount)"
    dropped: "select date '2026-03-09' as day, -1 as amount"
    repeats: "select date '2026-03-09' as day, 10 as amount"
    t: "from (values (date '2026-03-09', 10), ('2026-03-10', 20)) v(day, amount)"
    shifted: "from (values (date '2026-03-09', 15), ('2026-03-10', 15)) v(day, amount)"
    short: "select date '2026-03-09' as day, 10 as amount"
  checks:
    - {test: &reconciles {reconciles: {source: $src, filtered: $dropped, deduped: $repeats, time: day, sums: [amount]}}, expect: pass}
    - {model: shifted, test: *reconciles, expect: fail 2}
    - {model: short, test: *reconciles, expect: fail 1}
    - {test: {reconciles: {source: $src, filtered: $dropped, time: day, sums: [amount], tolerance: {absolute: 99, cause: FX}}}, expect: fail 1}

- name: reconciliation of a routed batch
  contract:
    fields:
      - {name: id, type: bigint, required: true}
      - {name: amount, type: "decimal(8,2)", required: true, min: 0}
      - {name: ts, type: timestamp, required: true}
    dedupe: {key: [id], keep: first}
  columns: [id, amount, ts]
  rows:
    - [["1", "10.50", "2026-03-09 10:00:00"], {}]
    - [["1", "10.50", "2026-03-09 10:00:00"], DUPLICATE]
    - [["2", lots, "2026-03-10 10:00:00"], INVALID_AMOUNT]
    - [["3", "-4", never], "INVALID_AMOUNT,INVALID_TS"]
    - [["4", " 7 ", "2026-03-09 23:00:00-05:00"], {}]
  checks:
    - {model: raw, test: {routed_once: {accepted: $clean, rejected: $rejected}}, expect: pass}
    - {model: clean, test: &routed {reconciles: {source: $raw, rejected: $rejected, time: ts, sums: [amount]}}, expect: pass}
    - {model: clean, test: *routed, config: {where: "id <> 4"}, expect: fail 1}
    - {model: classified, test: {reject_rate: {max_share: 0.5}}, expect: fail 1}
    - {model: classified, test: {reject_rate: {max_share: 0.5, reasons: [INVALID_AMOUNT]}}, expect: pass}

- name: field by field
  tables:
    t: "from (values (1, 100, 'a'), (2, 200, null), (3, 300, 'c')) v(id, amount, note)"
    same: "from (values (null, 200, 2), ('a', 100, 1), ('c', 300, 3)) v(note, amount, id)"
    offset: "from (values (1, 110, 'a'), (2, 190, null), (3, 300, 'c')) v(id, amount, note)"
    doubled: "from (values (1, 100, 'a'), (1, 100, 'a'), (2, 200, null), (3, 300, 'c')) v(id, amount, note)"
    other: "from (values (1, 100, null), (2, 200, null), (4, 300, 'c')) v(id, amount, note)"
  checks:
    - {test: {rows_match: {to: $same, key: [id]}}, expect: pass}
    - {test: {rows_match: {to: $same, key: [id], sample: 2}}, expect: pass}
    - {test: {rows_match: {to: $offset, key: [id]}}, expect: fail 2}
    - {test: {rows_match: {to: $offset, key: [id], sample: 50}}, expect: fail 2}
    - {test: {rows_match: {to: $offset, key: [id], columns: [note]}}, expect: pass}
    - {test: {rows_match: {to: $offset, key: [id], tolerance: {absolute: 10, cause: FX}}}, expect: pass}
    - {test: {rows_match: {to: $doubled, key: [id]}}, expect: fail 1}
    - {test: {rows_match: {to: $other, key: [id]}}, expect: fail 3}
    - {test: {rows_match: {to: $same, key: [id]}}, config: {where: "id < 3"}, expect: fail 1}

- name: schema
  not_on: &unsized {bigquery: Its adapter does not tell a decimal's size.}
  tables: {t: &priced "select 1::bigint as id, 1.5::decimal(12,2) as \"Unit Price\", 'x' as note"}
  checks:
    - {test: {schema_matches: {columns: [&id {name: id, type: bigint}, &price {name: Unit Price, type: "decimal(12,2)"}, &note {name: note, type: text}]}}, expect: pass}
    - {test: {schema_matches: {columns: [*id, *price]}}, expect: fail 1}
    - {test: {schema_matches: {columns: [*id, {name: qty, type: bigint}], allow_extra: true}}, expect: fail 1}
    - {test: {schema_matches: {columns: [*id, {name: Unit Price, type: "decimal(12,4)"}, *note]}}, expect: fail 1}
    - {test: {schema_matches: {columns: [*price, *id, *note], ordered: true}}, expect: fail 2}

- name: a table with a priced column
  tables: {t: *priced}
  checks:
    - {test: {complete: {columns: [id, note]}}, expect: pass}
    - {test: {schema_matches: {columns: [*id, *price, *note]}}, expect: pass, not_on: *unsized}
    - {test: {schema_matches: {columns: [*id, *price]}}, expect: fail 1, not_on: *unsized}

- name: suites
  tables:
    t: "from (values (1, 5, 'a'), (2, -1, 'b'), (2, -2, null)) v(id, amount, kind)"
    parent: "select 1 as id"
  checks:
    - test: {suite: {checks: [{complete: {columns: [id]}}, {row_count: {min: 1}}, {in_set: {column_name: kind, values: [a, b]}}]}}
      expect: pass
    - test: {suite: {checks: [{complete: {columns: [id]}}, {in_range: {column_name: amount, min: 0}, severity: warn}]}}
      expect: warn 1
    - test:
        suite:
          checks:
            - {in_range: {column_name: amount, min: 0}, severity: warn}
            - {unique_key: {columns: [id]}, name: one row an order, owner: orders-team}
            - {no_orphans: {columns: [id], to: $parent, fields: [id]}}
            - {complete: {columns: [kind], max_share: 0.5}}
      expect: fail 3
    - test: {suite: {checks: [{compleet: {columns: [id]}}]}}
      refused: compleet

- name: spans that include their ends
  tables:
    t: >
      from (values
        ('touch', date '2026-03-01', date '2026-03-16', timestamp '2026-03-01', 1, 9),
        ('touch', '2026-03-16', '2026-03-31', '2026-03-16 10:00:00', 9, 12),
        ('apart', '2026-03-01', '2026-03-01', '2026-03-01', 1, 1),
        ('apart', '2026-03-02', '9999-12-31', '2026-03-02', 2, 12)
      ) v(sku, first_day, last_day, first_moment, low, high)
  checks:
    - {test: {no_overlaps: {start: first_day, end: last_day, by: [sku]}}, expect: pass}
    - test: {no_overlaps: {start: first_day, end: last_day, by: [sku], end_is_included: true}}
      expect: fail 1
      rows: [{sku: touch, _problem: first_day is not after the last_day of an earlier row}]
    - {test: {no_overlaps: {start: first_moment, end: last_day, by: [sku], end_is_included: true}}, expect: fail 1}
    - {test: {no_overlaps: {start: low, end: high, by: [sku], end_is_included: true}}, expect: fail 1}
    - {test: {no_overlaps: {start: low, end: high, end_is_included: "yes"}}, refused: true or false}

- name: groups that the other table calls by other names
  tables:
    t: "from (values ('n', 's', 5), ('s', 'n', 7)) v(region, destination, amount)"
    same: "from (values ('n', 5), ('s', 7)) v(region_code, amount)"
    swapped: "from (values ('n', 7), ('s', 5)) v(region_code, amount)"
  checks:
    - {test: {aggregates_agree: {expression: sum(amount), to: $same, by: [region], to_by: [region_code]}}, expect: pass}
    - {test: {aggregates_agree: {expression: sum(amount), to: $swapped, by: [region], to_by: [region_code]}}, expect: fail 2}
    - {test: {aggregates_agree: {expression: sum(amount), to: $t, by: [region], to_by: [destination]}}, expect: fail 2}
    - {test: {aggregates_agree: {expression: sum(amount), to: $same, to_by: [region_code]}}, refused: one for each of `by`}
    - {test: {aggregates_agree: {expression: sum(amount), to: $same, by: [region]}}, refused: "has no column 'region'"}
