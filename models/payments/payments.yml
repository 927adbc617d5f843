models:
  - name: payments
    description: Six weeks of made-up payments up to 2 January 2026, with event and load times.
    config:
      meta:
        owner: payments-team
        grain: [payment_id]
    data_tests:
      - winnow.fresh:
          name: payments_are_fresh
          # A real project leaves out `as_of`. It is fixed here so that the example passes on any day.
          arguments: {column_name: paid_at, within: 2 hours, by: [shop], as_of: &clock "2026-01-03 00:30:00"}
      - winnow.partitions_present:
          name: payments_come_every_day
          arguments: {column_name: paid_at, last: 42, by: [shop], as_of: *clock}
      - winnow.arrives_within:
          name: payments_load_promptly
          arguments: {event_time: paid_at, load_time: loaded_at, within: 15 minutes}
      - winnow.mean_drift:
          name: payment_amounts_are_steady
          arguments: {column_name: amount, time: paid_at, by: [shop], as_of: *clock}
      - winnow.null_rate_drift:
          name: receipts_keep_coming
          arguments: {column_name: receipt, time: paid_at, as_of: *clock}
      - winnow.volume_drift:
          name: payment_volume_is_steady
          arguments: {time: paid_at, seasonality: week, baseline: 5, min_baseline: 4, as_of: *clock}
      - winnow.distribution_drift:
          name: payment_methods_are_steady
          arguments: {column_name: paid_by, time: paid_at, as_of: *clock}
          config: {severity: warn}
      - winnow.suite:
          name: payments_are_sound
          arguments:
            checks:
              - unique_key: {}
              - complete: {columns: [shop, paid_by, amount]}
              - {complete: {columns: [receipt], max_share: 0.1}, name: most have a receipt, severity: warn}
              - in_set: {column_name: paid_by, values: [card, transfer, cash]}
              - matches: {column_name: receipt, pattern: 'R-\d+'}
              - no_retry_storm: {columns: [shop, paid_by, amount], time: paid_at, within: 5 minutes}
              - {no_overlaps: {start: paid_at, end: settled_at, by: [shop]}, name: one at a time, owner: tills-team}
