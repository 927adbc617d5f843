- name: weeks, months and the edge of a closed period
  tables: {t: "from (values (timestamp '2026-03-08 23:59:59.999999'), ('2026-02-23'), ('2025-12-31')) v(ts)"}
  checks:
    - {test: {partitions_present: {column_name: ts, period: week, last: 2}}, expect: pass}
    - {test: {partitions_present: {column_name: ts, period: week, last: 3}}, expect: fail 1, rows: [{_period: "2026-02-16 00:00:00"}]}
    - {test: {partitions_present: {column_name: ts, period: month, last: 3}}, expect: fail 1, rows: [{_problem: no rows in the month of 2026-01-01}]}
    - {test: {partitions_present: {column_name: ts, last: 1, as_of: 2026-03-09}}, expect: pass}
    - {test: {partitions_present: {column_name: ts, last: 1, as_of: "2026-03-08 23:59:59"}}, expect: fail 1}
    - {test: {partitions_present: {column_name: ts, period: hour, start: 2026-03-08, end: 2026-03-08}}, expect: fail 23}

# Five weeks. Tuesdays, such as the day judged, have 50 rows and other days 10. Nothing comes on Sundays.
- name: seasons
  tables:
    t: |
      select day::date as day, 'n' as shop from range(date '2026-02-03', date '2026-03-11', interval 1 day) days(day), range(50) r(i)
      where isodow(day) <> 7 and (i < 10 or isodow(day) = 2)
      union all select date '2026-02-01' + i::int, 'closed down' from range(20) r(i)
      union all select date '2026-03-10', 'new'
  checks:
    - {test: {volume_drift: {time: day, k: 1}}, config: {where: "shop = 'n'"}, expect: fail 1}
    - {test: {volume_drift: {time: day, k: 1, seasonality: week, baseline: 4, min_baseline: 4}}, config: {where: "shop = 'n'"}, expect: pass}
    - {test: {volume_drift: {time: day, seasonality: week}}, config: {where: "shop = 'n'"}, expect: fail 1, rows: [{_baseline_periods: 5}]}
    - {test: {volume_drift: {time: day, as_of: 2026-03-09}}, config: {where: "shop = 'n'"}, expect: pass}
    - {test: {volume_drift: {time: day, as_of: 2026-03-09, baseline: 6, min_baseline: 6}}, config: {where: "shop = 'n'"}, expect: fail 1}
    - test: {null_rate_drift: {column_name: day, time: day, by: [shop]}}
      expect: fail 2
      rows:
        - {shop: closed down, _problem: the NULL rate of day has nothing to measure in this day}
        - {shop: new, _problem: "the NULL rate of day has too short a baseline: fewer periods with rows than the min_baseline of 7"}

- name: a flat baseline
  not_on: {bigquery: The evaluator takes minutes for each check on so many rows.}
  tables:
    t: |
      select make_date(2026, 3, d::int) as day, [0.1, 0.2, -0.3][i % 3 + 1]::double as about_zero, 1e9 + (d = 10)::int as large,
        1e-12 * (1 + (d = 10)::int) as tiny, 40.1::double as flat, (d = 10)::text || i as rare
      from range(1, 11) days(d), range(30000) r(i) where i < 3000 * d
  checks:
    - {test: {mean_drift: {column_name: about_zero, time: day}}, expect: pass}
    - {test: {mean_drift: {column_name: flat, time: day, k: 0}}, expect: pass}
    - {test: {mean_drift: {column_name: flat, time: day, spread: rows}}, expect: pass}
    - {test: {mean_drift: {column_name: large, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: tiny, time: day}}, expect: fail 1}
    - {test: {mean_drift: {column_name: flat, time: day, baseline: 1, min_baseline: 1}}, expect: fail 1}
    - {test: {distribution_drift: {column_name: rare, time: day}}, expect: fail 1}
