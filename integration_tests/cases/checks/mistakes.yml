- name: mistaken arguments
  tables:
    t: &table "select 1 as input_id, 1 as id, 'a' as kind, timestamp '2026-03-10' as ts, timestamp '2026-03-10' as loaded, 'R' as reject_reason"
    other: *table
    wider: "select 1 as id, 2 as extra"
  checks:
    - {test: {complete: {}}, refused: "`columns` is missing"}
    - {test: {complete: {colums: [id]}}, refused: "Did you mean 'columns'?"}
    - {test: {complete: {columns: [id], max_share: 1}}, refused: could never fail}
    - {test: {complete: {columns: [id], max_share: 5%}}, refused: max_share}
    - {test: {row_count: {min: 0}}, refused: could never fail}
    - {test: {row_count: {min: 5, max: 1}}, refused: no value fits}
    - {test: {row_count: {min: 1, max_share: 0.1}}, refused: unknown argument 'max_share'}
    - {test: {partitions_present: {column_name: ts}}, refused: "`last`"}
    - {test: {partitions_present: {column_name: ts, last: 0}}, refused: "`last` is 0"}
    - {test: {partitions_present: {column_name: ts, start: "2026-03-02", end: "2026-03-01"}}, refused: could never fail}
    - {test: {partitions_present: {column_name: ts, period: hour, start: "1026-01-01", end: "2026-01-01"}}, refused: "limit is 100,000"}
    - {test: {partitions_present: {column_name: ts, last: 1, period: year}}, refused: "hour, day, week, month"}
    - {test: {partitions_present: {column_name: id, last: 1}}, refused: Name a date or time column}
    - {test: {unique_key: {}}, refused: meta.grain}
    - {test: {no_double_ingestion: {columns: [ID, kind], surrogate: id}}, refused: could never fail}
    - {test: {no_retry_storm: {columns: [id, ts], time: ts, within: 1 day}}, refused: part of the payload}
    - {test: {no_retry_storm: {columns: [id], time: ts, within: 5}}, refused: a duration}
    - {test: {no_overlaps: {start: ts, end: ts}}, refused: could never fail}
    - {test: {in_range: {column_name: id, min: "0) or (true"}}, refused: a number}
    - {test: {in_range: {column_name: ts, min: 5}}, refused: a date or time}
    - {test: {in_set: {column_name: kind}}, refused: "either `values` or `forbidden`"}
    - {test: {in_set: {column_name: kind, forbidden: []}}, refused: one or more}
    - {test: {in_set: {column_name: kind, values: [yes, no]}}, refused: in quotes}
    - {test: {in_set: {column_name: kind, values: [a, null]}}, refused: in quotes}
    - {test: {in_set: {column_name: id, values: [1], ignore_case: true}}, refused: applies to text}
    - {test: {matches: {column_name: kind, min_length: 0}}, refused: could never fail}
    - {test: {matches: {column_name: kind, pattern: '[a'}}, refused: brackets}
    - {test: {converts: {column_name: kind, type: text}}, refused: could never fail}
    - {test: {converts: {column_name: kind}}, refused: "`type` is missing"}
    - {test: {holds: {expression: true}}, refused: expression}
    - {test: {aggregate_in_range: {expression: sum(id)}}, refused: could never fail}
    - {test: {aggregates_agree: {expression: sum(id), to: $t}}, refused: could never fail}
    - {test: {aggregates_agree: {expression: sum(id), to: other}}, refused: "ref('model')"}
    - {test: {aggregates_agree: {expression: sum(id), to: $other, tolerance: {cause: FX}}}, refused: absolute}
    - {test: {aggregates_agree: {expression: sum(id), to: $other, tolerance: 0.01}}, refused: cause}
    - {test: {no_orphans: {columns: [id, kind], to: $other, fields: [id]}}, refused: one for each}
    - {test: {no_orphans: {columns: [id], to: $t}}, refused: could never fail}
    - {test: {fresh: {column_name: ts, within: 1 month}}, refused: a duration}
    - {test: {fresh: {column_name: ts, within: 1 day, as_of: today}}, refused: as_of}
    - {test: {before_cutoff: {column_name: ts, cutoff: 01/02/2026}}, refused: cutoff}
    - {test: {arrives_within: {event_time: ts, load_time: ts, within: 1 day}}, refused: could never fail}
    - {test: {mean_drift: {column_name: id, time: ts, spread: days}}, refused: "periods, rows"}
    - {test: {mean_drift: {column_name: loaded, time: ts}}, refused: a column of numbers}
    - {test: {null_rate_drift: {column_name: id, time: ts, k: -1}}, refused: 0 or more}
    - {test: {volume_drift: {}}, refused: "`time` is missing"}
    - {test: {volume_drift: {time: ts, period: month, seasonality: week}}, refused: seasonality}
    - {test: {distribution_drift: {column_name: kind, time: ts, by: [kind]}}, refused: could never fail}
    - {test: {routed_once: {accepted: $other}}, refused: "`rejected` is missing"}
    - {test: {reject_rate: {}}, refused: "`max_share` is missing"}
    - {test: {reject_rate: {max_share: 0.1, waive: [b1]}}, refused: no _batch_id}
    - {model: wider, test: {reject_rate: {max_share: 0.1}}, refused: the classified model}
    - {test: {reconciles: {source: $t}}, refused: could never fail}
    - {test: {reconciles: {source: $other, last: 2}}, refused: Give `time`}
    - {test: {reconciles: {source: $other, rejected: $other}}, refused: winnow.rejected()}
    - {test: {reconciles: {source: $other, rejected: $other, filtered: $other}}, refused: Remove one}
    - {test: {rows_match: {to: $other}}, refused: "`key` is missing"}
    - {test: {rows_match: {to: $other, key: [id], sample: 0}}, refused: sample}
    - {test: {rows_match: {to: $wider, key: [id]}}, refused: no column 'extra'}
    - {test: {schema_matches: {columns: [{name: id, type: bignit}]}}, refused: bignit}
    - {test: {schema_matches: {columns: [id, ID]}}, refused: each column once}

- name: mistaken suites
  tables: {t: *table}
  checks:
    - {test: &suite {suite: {checks: [{complete: {columns: [id]}}]}}, config: {warn_if: ">1"}, refused: warn_if}
    - {test: *suite, config: {error_if: ">1"}, refused: error_if}
    - {test: *suite, config: {fail_calc: count(*)}, refused: fail_calc}
    - {test: *suite, config: {limit: 1}, refused: limit}
    - {test: *suite, unowned: true, refused: "config: {meta: {owner: your-team}}"}
    - {test: {suite: {checks: []}}, refused: one or more}
    - {test: {suite: {checks: [{complete: {columns: [id]}, row_count: {min: 1}}]}}, refused: holds one test}
    - {test: {suite: {checks: [{suite: {checks: []}}]}}, refused: no check 'suite'}
    - {test: {suite: {checks: [{complete: [id]}]}}, refused: as a mapping}
    - {test: {suite: {checks: [{row_count: {min: 1}}, {in_range: {column_name: id}}]}}, refused: check 2 (in_range)}
    - {test: {suite: {checks: [{row_count: {min: 1}, severity: fatal}]}}, refused: "error, warn"}
    - {test: {suite: {checks: [{row_count: {min: 1}, severity: error}]}}, config: {severity: warn}, refused: would only warn}
    - {test: {suite: {checks: [{row_count: {min: 1}, name: a}, {row_count: {max: 1}, name: a}]}}, refused: no other member}

- name: held batches in a table that lists none
  tables: {t: "select 1 as batch_id"}
  checks: [{test: {no_held_batches: {}}, refused: "the model that calls winnow.batches()"}]
