models:
  - name: orders_raw
    description: Every input as text, with the id of its arrival.
    config:
      materialized: view
    data_tests:
      - winnow.routed_once:
          name: every_input_has_one_destination
          arguments: {accepted: ref('orders_clean'), rejected: ref('orders_rejected')}
      - winnow.converts:
          name: most_amounts_are_numbers
          arguments: {column_name: order_amount, type: "decimal(12,2)", max_share: 0.1}
          config: {severity: warn}

  - name: orders_classified
    description: Every input, typed, with its verdict.
    config:
      meta:
        data_contract: &orders_contract
          version: 1
          fields:
            - {name: order_id, type: bigint, required: true}
            - {name: order_amount, type: "decimal(12,2)", required: true, min: 0, reason: INVALID_AMOUNT}
            - name: customer_id
              type: bigint
              required: true
              references: {lookup: customers, field: customer_id}
              reason: INVALID_CUSTOMER
            - {name: data_source, required: true, values: [COURSE_SIMULATION], reason: INVALID_SOURCE}
            - {name: status, required: true, values: [CREATED, PAID, SHIPPED, CANCELLED], ignore_case: true}
            - {name: event_version, type: bigint, required: true, min: 1}
            - {name: event_id, required: true, pattern: 'EV-\d+'}
            - {name: event_time, type: timestamp, required: true}
            - {name: paid_amount, type: "decimal(12,2)", required: true, min: 0}
            - {name: refund_amount, type: "decimal(12,2)", required: true, min: 0}
            - {name: region, values: [NORTH, EAST, SOUTH, WEST]}
          rules:
            - {reason: REFUND_ABOVE_PAID, holds: refund_amount <= paid_amount}
            - {reason: AMOUNT_REVIEW, holds: order_amount < 10000, when: order_amount is not null, severity: warn}
          dedupe: {key: [order_id], keep: highest, order_by: event_version}
    data_tests:
      - winnow.reject_rate:
          name: few_orders_are_rejected
          arguments: {max_share: 0.25, rejected: ref('orders_rejected')}

  - name: orders_rejected
    description: The inputs that were not accepted, with their reasons and original text.

  - name: orders_clean
    description: The orders that can be trusted, one row each.
    config:
      meta:
        grain: [order_id]
    data_tests:
      - winnow.row_count:
          name: there_are_ten_orders
          arguments: {min: 10, max: 10}
      - winnow.unique_key:
          name: each_order_is_there_once
      - winnow.no_double_ingestion:
          name: each_event_came_once
          arguments: {columns: [event_id], surrogate: input_id}
      - winnow.aggregate_in_range:
          name: the_total_is_1400
          arguments: {expression: sum(order_amount), min: 1400.00, max: 1400.00}
      - winnow.in_range:
          name: amounts_are_not_negative
          arguments: {column_name: order_amount, min: 0}
      - winnow.holds:
          name: paid_orders_are_paid_in_full
          arguments: {expression: paid_amount = order_amount, when: "status = 'PAID'"}
      - winnow.aggregates_agree:
          name: regions_have_the_expected_payments
          arguments: {expression: sum(paid_amount), to: ref('expected_orders'), by: [region]}
      - winnow.no_orphans:
          name: every_customer_is_known
          arguments: {columns: [customer_id], to: ref('customers')}
      - winnow.before_cutoff:
          name: orders_are_before_the_cutoff
          arguments: {column_name: event_time, cutoff: "2026-01-02 12:00:00"}
      - winnow.rows_match:
          name: orders_match_the_expected_ones
          arguments: {to: ref('expected_orders'), key: [order_id]}
      - winnow.reconciles:
          name: each_closed_day_reconciles
          arguments:
            source: ref('orders_raw')
            rejected: ref('orders_rejected')
            time: event_time
            sums: [order_amount]
            as_of: "2026-01-03"
      - winnow.schema_matches:
          name: readers_get_the_agreed_columns
          arguments:
            allow_extra: true
            columns:
              - {name: order_id, type: bigint}
              - {name: order_amount, type: "decimal(12,2)"}
              - {name: event_time, type: timestamp}

  - name: orders_rejection_trace
    description: Each rejection beside the raw text that caused it.
    config:
      materialized: view

unit_tests:
  - name: a_fractional_order_id_is_not_rounded
    model: orders_classified
    # dbt-doris 1.0 cannot run unit tests.
    config: {enabled: "{{ (target.type != 'doris') | as_bool }}"}
    overrides: {vars: {winnow_contract: *orders_contract}}
    given:
      - input: ref('orders_raw')
        rows:
          - {input_id: 1, order_id: "1000.5"}
          - {input_id: 2, order_id: "1000.0"}
      - input: ref('customers')
        rows: []
    expect:
      rows:
        - {input_id: 1, order_id: null, reject_reason: INVALID_ORDER_ID}
        - {input_id: 2, order_id: 1000, reject_reason: INVALID_AMOUNT}
