- &loaded
  name: the loader's columns pass through
  tables:
    landed: |
      from (values (1, 'b1', 'a.csv', 2, timestamp '2026-01-02 00:00:00', null, '7'), (2, 'b1', 'a.csv', 3, '2026-01-02', '7,8', null),
        (3, 'b0', 'b.csv', 2, '2026-01-01', null, '7')) v(input_id, _batch_id, _file, _row, _loaded_at, _raw_line, id)
  contract: {fields: [{name: id, type: bigint}], dedupe: {key: [id], keep: last, order_by: _loaded_at}}
  columns: [id]
  rows:
    - [["7"], {_batch_id: b1, _file: a.csv, _row: 2, _loaded_at: "2026-01-02 00:00:00", _raw_line: (no such column)}]
    - [[null], {reasons: MALFORMED_INPUT, _raw_line: "7,8", _row: 3}]
    - [["7"], {reasons: DUPLICATE, _file: b.csv}]

- <<: *loaded
  name: the loader's columns pass through ephemeral models
  configs: {raw: {materialized: ephemeral}, classified: {materialized: ephemeral}}

- <<: *loaded
  name: every model may be a view, under any alias
  configs: {raw: {materialized: view, alias: some_raw}, classified: {materialized: view, alias: some_classified, schema: other}}

- name: a typed source becomes text, in UTC
  not_on: {bigquery: Its decimals keep no zeros at their end.}
  tables:
    landed: |
      select '1.0' as arrival, 1.50::decimal(4,2) as price, 1000.5::double as id, timestamptz '2026-01-02 03:04:05+00' as ts
      union all select '2', 2, 7, timestamptz '2026-07-02 03:04:05.5+00'
  models: {raw: "{{ winnow.stage($landed, input_id='arrival') }}"}
  contract: {fields: [{name: price, type: "decimal(4,1)"}, {name: id, type: bigint}, {name: ts, type: timestamp}]}
  columns: [price, id, ts]
  rows:
    - [["1.50", "1000.5", "2026-01-02 03:04:05+00:00"], INVALID_ID]
    - [[], {price: "2.0", id: 7, ts: "2026-07-02 03:04:05.500000"}]

- name: an ephemeral source lists its columns
  models: {filtered: "select * from {{ $landed }}", raw: "{{ winnow.stage($filtered, columns=['id']) }}"}
  configs: {filtered: {materialized: ephemeral}}
  contract: {fields: [{name: id, type: bigint}]}
  columns: [id]
  rows: [[["7"], {id: 7}]]
