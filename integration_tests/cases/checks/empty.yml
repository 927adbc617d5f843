- name: no rows
  tables:
    t: &empty "select 1 as input_id, 1 as id, 'a' as kind, timestamp '2026-03-10' as ts, timestamp '2026-03-10' as loaded, 'R' as reject_reason where false"
    other: *empty
  checks:
    - {test: {complete: {columns: [id]}}, expect: pass}
    - {test: {row_count: {min: 1, by: [kind]}}, expect: fail 1}
    - {test: {row_count: {max: 1, by: [kind]}}, expect: pass}
    - {test: {partitions_present: {column_name: ts, last: 2, by: [kind]}}, expect: fail 2}
    - {test: {unique_key: {columns: [id, kind]}}, expect: pass}
    - {test: {no_double_ingestion: {columns: [kind], surrogate: id}}, expect: pass}
    - {test: {no_retry_storm: {columns: [kind], time: ts, within: 1 day}}, expect: pass}
    - {test: {no_overlaps: {start: ts, end: loaded}}, expect: pass}
    - {test: {in_range: {column_name: id, min: 0, max_share: 0.5}}, expect: pass}
    - {test: {in_set: {column_name: kind, values: [b]}}, expect: pass}
    - {test: {matches: {column_name: kind, pattern: b}}, expect: pass}
    - {test: {converts: {column_name: kind, type: date}}, expect: pass}
    - {test: {holds: {expression: id < 0}}, expect: pass}
    - {test: {aggregate_in_range: {expression: count(*), max: 5}}, expect: fail 1}
    - {test: {aggregate_in_range: {expression: sum(id), min: 0, by: [kind]}}, expect: fail 1}
    - {test: {aggregates_agree: {expression: sum(id), to: $other, by: [kind]}}, expect: pass}
    - {test: {no_orphans: {columns: [id], to: $other}}, expect: pass}
    - {test: {fresh: {column_name: ts, within: 1 day, by: [kind]}}, expect: fail 1}
    - {test: {before_cutoff: {column_name: ts}}, expect: pass}
    - {test: {arrives_within: {event_time: ts, load_time: loaded, within: 1 hour}}, expect: pass}
    - {test: {mean_drift: {column_name: id, time: ts, by: [kind], spread: rows}}, expect: fail 1}
    - {test: {null_rate_drift: {column_name: id, time: ts}}, expect: fail 1}
    - {test: {null_rate_drift: {column_name: id, time: ts, by: [kind]}}, expect: fail 1}
    - {test: {volume_drift: {time: ts}}, expect: fail 1}
    - {test: {volume_drift: {time: ts, by: [kind]}}, expect: fail 1}
    - {test: {distribution_drift: {column_name: kind, time: ts}}, expect: fail 1}
    - {test: {distribution_drift: {column_name: kind, time: ts, by: [id]}}, expect: fail 1}
    - {test: {routed_once: {accepted: $other, rejected: $other}}, expect: pass}
    - {test: {reject_rate: {max_share: 0.5}}, expect: fail 1}
    - {test: {reject_rate: {max_share: 0.5, by: [kind]}}, expect: fail 1}
    - {test: {reconciles: {source: $other, time: ts, sums: [id]}}, expect: pass}
    - {test: {rows_match: {to: $other, key: [id], sample: 3}}, expect: pass}
    - {test: {schema_matches: {columns: [{name: id, type: integer}, kind], allow_extra: true}}, expect: pass}

- name: no rows on the other side
  tables: {t: "select 1 as input_id, 0 as id", other: *empty}
  checks:
    - {test: {aggregates_agree: {expression: "coalesce(sum(id), 0)", to: $other}}, expect: fail 1}
    - {test: {no_orphans: {columns: [id], to: $other}}, expect: fail 1}
    - {test: {routed_once: {accepted: $other, rejected: $other}}, expect: fail 1}
    - {test: {reconciles: {source: $other}}, expect: fail 1}
    - {test: {rows_match: {to: $other, key: [id], columns: [input_id], sample: 1}}, expect: fail 1}

- name: no batches
  tables: {t: "select 1 as batch_id, 'held' as status, 'why' as problem where false"}
  checks: [{test: {no_held_batches: {}}, expect: pass}]
