models:
  - name: orders_raw
    description: Every input as text, with the id of its arrival.
    config:
      materialized: view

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

  - name: orders_rejected
    description: The inputs that were not accepted, with their reasons and original text.

  - name: orders_clean
    description: The orders that can be trusted, one row each.
    config:
      meta:
        grain: [order_id]

  - name: orders_rejection_trace
    description: Each rejection beside the raw text that caused it.
    config:
      materialized: view

unit_tests:
  - name: a_fractional_order_id_is_not_rounded
    model: orders_classified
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
