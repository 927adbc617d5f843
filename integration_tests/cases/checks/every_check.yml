# Each check once, failing. dbt's own configs are tried on all of these: `filtered` is the verdict under `where: is_good`.
# The good rows are ten a day from 1 to 10 March. Twenty bad ones come on the 10th, which is the day judged.
- name: every check
  tables:
    t: |
      select d * 10 + i as input_id, d * 10 + i as id, true as is_good, i as shop, 'a' as kind, (10 + d % 2)::double as amount, '7' as digits,
        make_timestamp(2026, 3, d, 1, 0, 0) as ts, make_timestamp(2026, 3, d, 1, 5, 0) as loaded, 1 as note, null::text as reject_reason,
        d as batch_id, 'accepted' as status, null::text as problem
      from range(1, 11) days(d), range(10) r(i)
      union all
      select 1000 + i, 10, false, 99, 'zz', 500, 'x', timestamp '2026-03-10 12:00:00', timestamp '2026-03-10 13:00:00', null, 'BAD', 11, 'held', 'bad'
      from range(20) r(i)
    good: &good |
      select d * 10 + i as input_id, d * 10 + i as id, i as shop, (10 + d % 2)::double as amount, make_timestamp(2026, 3, d, 1, 0, 0) as ts
      from range(1, 11) days(d), range(10) r(i)
    none: "select 1 as input_id where false"
  checks:
    - {test: {complete: {columns: [id, note]}}, expect: fail 20, filtered: pass}
    - {test: {row_count: {max: 100}}, expect: fail 1, filtered: pass}
    - {test: {partitions_present: {column_name: ts, last: 3, by: [shop]}}, expect: fail 2, filtered: pass}
    - {test: {no_held_batches: {}}, expect: fail 20, filtered: pass}
    - {test: {unique_key: {columns: [id]}}, expect: fail 1, filtered: pass}
    - {test: {no_double_ingestion: {columns: [id], surrogate: input_id}}, expect: fail 1, filtered: pass}
    - {test: {no_retry_storm: {columns: [shop], time: ts, within: 1 minute}}, expect: fail 19, filtered: pass}
    - {test: {no_overlaps: {start: ts, end: loaded, by: [shop]}}, expect: fail 19, filtered: pass}
    - {test: {in_range: {column_name: amount, max: 11}}, expect: fail 20, filtered: pass}
    - {test: {in_set: {column_name: kind, values: [a]}}, expect: fail 20, filtered: pass}
    - {test: {matches: {column_name: kind, pattern: '[a-z]'}}, expect: fail 20, filtered: pass}
    - {test: {converts: {column_name: digits, type: bigint}}, expect: fail 20, filtered: pass}
    - {test: {holds: {expression: amount < 100}}, expect: fail 20, filtered: pass}
    - {test: {aggregate_in_range: {expression: sum(amount), min: 1050, max: 1050}}, expect: fail 1, filtered: pass}
    - {test: {aggregates_agree: {expression: sum(amount), to: $good, by: [shop]}}, expect: fail 1, filtered: pass}
    - {test: {no_orphans: {columns: [shop], to: $good}}, expect: fail 20, filtered: pass}
    - {test: {fresh: {column_name: ts, within: 1 hour, by: [shop], as_of: "2026-03-10 02:00:00"}}, expect: fail 1, filtered: pass}
    - {test: {before_cutoff: {column_name: ts, cutoff: "2026-03-10 12:00:00"}}, expect: fail 20, filtered: pass}
    - {test: {arrives_within: {event_time: ts, load_time: loaded, within: 5 minutes}}, expect: fail 20, filtered: pass}
    - {test: {mean_drift: {column_name: amount, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {null_rate_drift: {column_name: note, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {volume_drift: {time: ts}}, expect: fail 1, filtered: pass}
    - {test: {distribution_drift: {column_name: kind, time: ts}}, expect: fail 1, filtered: pass}
    - {test: {routed_once: {accepted: $good, rejected: $none}}, expect: fail 20, filtered: pass}
    - {test: {reject_rate: {max_share: 0.1}}, expect: fail 1, filtered: pass}
    - {test: {reconciles: {source: $good, time: ts, sums: [amount]}}, expect: fail 1, filtered: pass}
    - {test: {rows_match: {to: $good, key: [input_id]}}, expect: fail 20, filtered: pass}
    - {test: {schema_matches: {columns: [{name: id, type: text}], allow_extra: true}}, expect: fail 1, filtered: fail 1}
