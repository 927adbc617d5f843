- name: reconciling by the contract's names, spellings and corrections
  tables: {corrections: "from (values (2, 'amount', '2,5'), (3, 'amount', '-4'), (4, 'day', '10.3.2026')) v(input_id, field, corrected_text)"}
  contract: &spelled
    fields:
      - {name: amount, from: Betrag, type: "decimal(8,2)", decimal_mark: ",", thousands_mark: ".", min: 0}
      - {name: day, from: Tag, type: date, formats: ["%d.%m.%Y"], required: true}
  columns: [Betrag, Tag]
  rows: &rows
    - [["1.000,50", 9.3.2026], {}]
    - [[zwei, 9.3.2026], {}]
    - [["3", 9.3.2026], INVALID_AMOUNT]
    - [["7", gestern], {}]
    - [["8", nie], INVALID_DAY]
  checks:
    - {model: clean, test: &by_day {reconciles: {source: $raw, rejected: $rejected, time: day, sums: [amount]}}, expect: pass}
    - {model: clean, test: {reconciles: {source: $landed, rejected: $rejected, sums: [amount]}}, expect: pass}
    - model: clean
      test: *by_day
      config: {where: input_id <> 2}
      expect: fail 1
      rows:
        - _period: "2026-03-09 00:00:00"
          _source_rows: 3
          _filtered_rows: 1
          _deduped_rows: 0
          _destination_rows: 1
          _difference_rows: -1
          _source_sum_amount: "999.00"
          _filtered_sum_amount: "-4.00"
          _deduped_sum_amount: "0.00"
          _destination_sum_amount: "1000.50"
          _difference_sum_amount: "-2.50"
    - {model: classified, test: {reject_rate: {max_share: 0.1, reasons: [INVALID_AMONT]}}, refused: "Did you mean 'INVALID_AMOUNT'?"}

- name: reconciling through ephemeral models
  tables: {mends: "from (values (2, 'amount', '2,5'), (3, 'amount', '-4'), (4, 'day', '10.3.2026')) v(input_id, field, corrected_text)"}
  models: {mended: "select * from {{ $mends }}", classified: "{{ winnow.classify($raw, corrections=$mended) }}"}
  configs: {mended: &ephemeral {materialized: ephemeral}, raw: *ephemeral, clean: *ephemeral, rejected: *ephemeral}
  contract: *spelled
  columns: [Betrag, Tag]
  rows: *rows
  checks:
    - {model: clean, test: *by_day, refused: "in `corrections`"}
    - {model: clean, test: {reconciles: {source: $raw, rejected: $rejected, corrections: $mended, time: day, sums: [amount]}}, expect: pass}
    - {model: raw, test: {routed_once: {accepted: $clean, rejected: $rejected}}, expect: pass}

- &batches
  name: each batch is judged alone
  tables:
    landed: "select i as input_id, if(i < 98, 'old', 'new') as _batch_id, if(i = 99, 'x', '1') as id, if(i > 97, 'x', '1') as id_2 from range(100) r(i)"
  contract: {fields: [{name: id_2, type: bigint}, {name: id, type: bigint}]}
  checks:
    - {model: classified, test: {reject_rate: {max_share: 0.5}}, expect: fail 1, rows: [{_batch_id: new, _observed: 1.0, _max_share: 0.5, _rejected: 2, _inputs: 2}]}
    - {model: classified, test: {reject_rate: {max_share: 0.5, waive: [new]}}, expect: pass}
    - {model: classified, test: {reject_rate: {max_share: 0.5, waive: [old]}}, expect: fail 1}
    - {model: classified, test: {reject_rate: {max_share: 0.5, reasons: [INVALID_ID]}}, expect: pass}
    - {model: classified, test: {reject_rate: {max_share: 0.4, reasons: [INVALID_ID]}}, expect: fail 1}

- <<: *batches
  name: each batch of an ephemeral model is judged alone
  configs: {raw: *ephemeral, classified: *ephemeral}

- name: a feed with a held, a released and an accepted batch
  tables:
    decisions: "from (values (3, 'release', null), (4, 'release', null)) v(batch_id, decision, decided_at)"
    corrections: "from (values (1, 'amount', '7', 'x'), (2, 'amount', '9', 'stale')) v(input_id, field, corrected_text, original_text)"
  contract:
    batches: {max_rejected: 0.4}
    fields: [{name: id, type: bigint}, {name: amount, type: bigint}]
    dedupe: {key: [id], keep: last}
  columns: [_batch_id, id, amount]
  types: {_batch_id: bigint}
  batches: {}
  rows:
    - [[1, "1", x], {}]
    - [[1, "2", "2"], DUPLICATE]
    - [[1, "2", "3"], {}]
    - [[1, "3", x], INVALID_AMOUNT]
    - [[2, "4", "4"], BATCH_HELD]
    - [[2, "5", x], INVALID_AMOUNT]
    - [[3, "6", x], INVALID_AMOUNT]
    - [[4, "7", x], INVALID_AMOUNT]
    - [[4, "8", "8"], {}]
    - [[4, "9", "9"], {}]
  checks:
    - model: batches
      test: {no_held_batches: {}}
      expect: fail 1
      rows: [{_problem: "batch 2 is held: 1 of 2 rows have a fault, above max_rejected 0.4"}]
    - {model: clean, test: {no_held_batches: {}}, refused: "the model that calls winnow.batches()"}
    - {model: classified, test: {reject_rate: {max_share: 0.25}}, expect: pass}
    - {model: classified, test: {reject_rate: {max_share: 0.2}}, expect: fail 1, rows: [{_batch_id: 1, _rejected: 1, _inputs: 4}]}
    - {model: classified, test: {reject_rate: {max_share: 0}}, config: {where: _batch_id > 1}, expect: pass}
    - {model: clean, test: {reconciles: {source: $raw, rejected: $rejected, sums: [amount]}}, expect: pass}
    - model: clean
      test: {reconciles: {source: $raw, rejected: $rejected, sums: [amount]}}
      config: {where: input_id > 1}
      expect: fail 1
      rows: [{_filtered_rows: 5, _deduped_rows: 1, _difference_rows: -1}]

- name: a compact classified table
  contract: {fields: [{name: a, type: bigint}, {name: b, type: bigint}], batches: {max_rejected: 0.9}}
  tables:
    landed: "from (values (1, 1, 'x', 'x'), (2, 1, '1', '2'), (3, 1, 'y', '4')) v(input_id, _batch_id, a, b)"
    corrections: select 3 as input_id, 'a' as field, '3' as corrected_text
  models: {classified: "{{ winnow.classify($raw, corrections=$corrections, compact=true) }}"}
  checks:
    - {model: classified, test: {reject_rate: {max_share: 0.3, reasons: [INVALID_B]}}, expect: fail 1}
    - {model: classified, test: {reject_rate: {max_share: 0.4}}, expect: pass}
    - {model: clean, test: {reconciles: {source: $raw, rejected: $rejected, sums: [a, b]}}, expect: pass}
