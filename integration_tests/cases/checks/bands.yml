# The self-test has this case too. The good rows of 10 March are just inside each edge, and one bad row goes past it.
- name: the edges of learnt bands, and days off
  tables:
    t: |
      with days as (select d, date '2026-03-10' - d::int as day, isodow(day) > 5 as is_weekend, d * d % 11 as noise from range(22) r(d))
      select day + interval 12 hours as ts, d > 0 or i > 0 as is_good,
        if(d = 0, if(is_good, 130.77, 131.77), if(is_weekend, 50, 100) + noise)::double as up,
        -if(d = 0, if(is_good, 84.31, 84), if(is_weekend, 50, 100) + noise)::double as negative,
        if(d = 0, if(is_good, 16.66, 17), if(is_weekend, -14, -5) + noise)::double as mixed,
        if(is_good, 1, 2) as flat, if(is_good, timestamp '2026-03-08 19:00:00', '2026-03-08 18:59:59') as loaded
      from days, range(24) r(i) where i < case when d = 0 then 24 when is_weekend then 2 else 6 + d % 3 end
    holidays: "select date '2026-03-09' as day"
  checks:
    - {test: {volume_drift: {time: ts}}, expect: fail 1, filtered: pass}
    - {test: {mean_drift: {column_name: up, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {mean_drift: {column_name: negative, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {mean_drift: {column_name: mixed, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {mean_drift: {column_name: flat, time: ts, k: 3, days_off: [sunday], holidays: $holidays}}, expect: fail 1, filtered: pass}
    - {test: {partitions_present: {column_name: ts, last: 4, by: [is_good], days_off: [sunday], holidays: $holidays}}, expect: fail 1, filtered: pass}
    - test: {fresh: {column_name: loaded, within: 12 hours, by: [is_good], timezone: Europe/Berlin, local: true, days_off: [tuesday], holidays: $holidays}}
      expect: fail 1
      filtered: pass

# Each feed has the 70 days before 11 March. Day 1 is judged, and is a Tuesday.
- name: what a learnt band of counts sees
  not_on: &slow {bigquery: The evaluator takes minutes for each check on so many rows.}
  tables:
    t: |
      with days as (select d, date '2026-03-11' - d::int as day, 100 + d % 5 as usual from range(1, 71) r(d))
      select feed, day from (
        select 'weekdays' as feed, day, if(isodow(day) < 6, usual, 0) as n from days
        union all select 'nearly stops', day, if(isodow(day) < 6, if(d = 1, 1, usual), 0) from days
        union all select 'after a spike', day, case d when 1 then 40 when 9 then 900 else usual end from days
        union all select 'after an outage', day, case when d = 1 then 40 when d between 9 and 11 then 0 else usual end from days
        union all select 'empty again', day, if(d = 1 or d between 5 and 20, 0, usual) from days
        union all select 'still halved', day, if(d <= 5, 50, usual) from days
        union all select 'recovered', day, if(d between 2 and 5, 10, usual) from days
        union all select 'long dead', day, if(d > 40, usual, 0) from days
        union all select 'few', day, if(d = 1, 3, 4) from days
        union all select 'open for once', day, if(isodow(day) = 2 and d > 1, 0, usual) from days
        union all select 'empty after a stray row', day, case when d = 56 then 1 when d between 2 and 22 then usual else 0 end from days
        union all select 'halved after a stray row', day, case when d = 56 then 1 when d = 1 then 50 when d <= 22 then usual else 0 end from days
        union all select 'sound after a stray row', day, case when d = 56 then 1 when d <= 22 then usual else 0 end from days
        union all select 'empty after a pause', day, if(d = 1 or d between 16 and 51, 0, usual) from days
        union all select 'dead but for a row', day, case when d = 11 then 1 when d > 36 then usual else 0 end from days
        union all select 'few, and dead', day, if(d <= 8 or d = 29, 0, 4) from days
        union all select 'few, and none by chance', day, if(d in (1, 29), 0, 4) from days
        union all select 'closed but for once', day, if(isodow(day) = 2 and d <> 22, 0, usual) from days
        union all select 'after three incidents', day, case when d = 1 then 60 when d > 9 and d % 16 between 10 and 12 then 3 else usual end from days
        union all select 'young, like a weekend', day, if(d = 1 or isodow(day) > 5, 5, usual) from days where d <= 13
        union all select 'young, and sound', day, if(isodow(day) > 5, 5, usual) from days where d <= 13
        union all select 'young, quiet on Tuesdays', day, if(isodow(day) = 2, 5, usual) from days where d <= 13
        union all select 'new level ' || since, day, if(d <= since, 200, 20) + d % 3 from days, unnest([9, 15, 22, 23, 30, 36]) u(since)
      ), range(900) r(i) where i < n
  checks:
    - test: {volume_drift: {time: day, by: [feed]}}
      expect: fail 14
      rows:
        - {feed: nearly stops, _problem: the row count is below its band, _period: "2026-03-10 00:00:00", _observed: 1, _baseline_periods: 40, _alike_periods: 8}
        - {feed: after a spike}
        - {feed: after an outage}
        - {feed: empty again, _observed: 0}
        - {feed: still halved}
        - {feed: long dead}
        - {feed: open for once, _problem: the row count is above its band}
        - {feed: empty after a stray row}
        - {feed: halved after a stray row}
        - {feed: empty after a pause}
        - {feed: dead but for a row}
        - {feed: "few, and dead"}
        - {feed: after three incidents}
        - {feed: "young, like a weekend"}
    # A stray row, six empty weeks, one full week, and then an empty one.
    - test: {volume_drift: {time: day, period: week, min_baseline: 2, as_of: 2026-03-18}}
      config: {where: "feed = 'sound after a stray row' and (day < date '2026-02-01' or day between date '2026-03-02' and date '2026-03-08')"}
      expect: fail 1
    - {test: {volume_drift: {time: day, k: 3}}, config: {where: "feed = 'nearly stops'"}, expect: pass}
    - {test: {volume_drift: {time: day, as_of: 2026-03-09}}, config: {where: "feed = 'weekdays'"}, expect: pass}
    - {test: {volume_drift: {time: day, as_of: 2026-03-10}}, config: {where: "feed = 'weekdays'"}, expect: pass}

- name: a learnt band of months and of hours
  not_on: *slow
  tables:
    t: select date '2026-03-11' - d::int as day from range(1, 500) a(d), range(60) b(i) where i < if(day >= '2026-02-01', 53, 60)
    hours: |
      select feed, timestamp '2026-03-11 06:00' - to_hours(h) as ts
      from unnest(['sound', 'like a night']) f(feed), range(1, 100) a(h), range(60) b(i)
      where i < if(hour(ts) between 4 and 15 and (h > 1 or feed = 'sound'), 58, 5) + h % 3
  checks:
    # February has 12% fewer rows a day, and 20% fewer in all.
    - {test: {volume_drift: {time: day, period: month, baseline: 12}}, expect: pass}
    - {model: hours, test: {volume_drift: {time: ts, period: hour, by: [feed]}}, expect: fail 1, rows: [{feed: like a night}]}

- name: what a learnt band of means sees
  tables:
    t: |
      with days as (select d, date '2026-03-11' - d::int as day from range(1, 71) r(d))
      select 'after an incident' as feed, day, (case d when 1 then -60 when 9 then -9000 else -20 - d % 3 end)::double as n from days
      union all select 'never varied', day, case d when 1 then 40.100001 when 9 then 1e30 else 40.1 end from days
      union all select 'flat', day, if(d = 9, 0, 40.1) from days
      union all select 'always zero', day, 0 from days
      union all select 'around zero', day, d % 5 - 2 from days
      union all select 'changed sign', day, if(d = 1, -20, 20 + d % 3) from days
      union all select 'closed on Tuesdays', day, 5 from days where isodow(day) <> 2
      union all select 'stopped', day, 5 from days where d > 1
      union all select 'stopped after a stray row', day, 5 from days where d = 56 or d between 2 and 22
      union all select 'after three incidents', day, if(d = 1 or d % 16 between 10 and 12, 5000, 50 + d % 3) from days
      union all select 'two values', day, if(d % 4 = 1 and d > 10 or d = 1, 11, 10) from days
      union all select 'growing', day, 1000 - 10 * d from days
  checks:
    - test: {mean_drift: {column_name: n, time: day, by: [feed]}}
      expect: fail 6
      rows:
        - {feed: after an incident, _problem: the mean of n is below its band, _is_ratio: true}
        - {feed: never varied, _problem: the mean of n is above its band}
        - {feed: changed sign}
        - {feed: stopped, _problem: the mean of n has nothing to measure in this day}
        - {feed: stopped after a stray row}
        - {feed: after three incidents}
