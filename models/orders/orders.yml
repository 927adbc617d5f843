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
    description: |-
      Every input, typed, with its verdict.

      Winnow: Every input, judged by version 1 of the contract of orders_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | order_id | bigint | required | INVALID_ORDER_ID |
      | order_amount | decimal(12,2) | required, at least 0 | INVALID_AMOUNT |
      | customer_id | bigint | required, in customers.customer_id | INVALID_CUSTOMER |
      | data_source | text | required, one of (COURSE_SIMULATION) | INVALID_SOURCE |
      | status | text | required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case | INVALID_STATUS |
      | event_version | bigint | required, at least 1 | INVALID_EVENT_VERSION |
      | event_id | text | required, matches EV-\d+ | INVALID_EVENT_ID |
      | event_time | timestamp | required | INVALID_EVENT_TIME |
      | paid_amount | decimal(12,2) | required, at least 0 | INVALID_PAID_AMOUNT |
      | refund_amount | decimal(12,2) | required, at least 0 | INVALID_REFUND_AMOUNT |
      | region | text | optional, one of (NORTH, EAST, SOUTH, WEST) | INVALID_REGION |
      | (rule) |  | refund_amount <= paid_amount | REFUND_ABOVE_PAID |
      | (rule) |  | order_amount < 10000, when order_amount is not null | AMOUNT_REVIEW (only a warning) |
      | (dedupe) |  | one row for each (order_id): the highest by event_version is kept | DUPLICATE |

      `winnow docs` writes the text from “Winnow:” to here.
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
    columns:
      - name: input_id
        description: "Winnow: bigint. Identifies and orders the arrival."
      - name: order_id
        description: "Winnow: bigint, required. Reason when broken: INVALID_ORDER_ID."
      - name: order_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_AMOUNT."
      - name: customer_id
        description: "Winnow: bigint, required, in customers.customer_id. Reason when broken: INVALID_CUSTOMER."
      - name: data_source
        description: "Winnow: text, required, one of (COURSE_SIMULATION). Reason when broken: INVALID_SOURCE."
      - name: status
        description: "Winnow: text, required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case. Reason when broken: INVALID_STATUS."
      - name: event_version
        description: "Winnow: bigint, required, at least 1. Reason when broken: INVALID_EVENT_VERSION."
      - name: event_id
        description: "Winnow: text, required, matches EV-\\d+. Reason when broken: INVALID_EVENT_ID."
      - name: event_time
        description: "Winnow: timestamp, required. Reason when broken: INVALID_EVENT_TIME."
      - name: paid_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_PAID_AMOUNT."
      - name: refund_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_REFUND_AMOUNT."
      - name: region
        description: "Winnow: text, optional, one of (NORTH, EAST, SOUTH, WEST). Reason when broken: INVALID_REGION."
      - name: reject_reason
        description: "Winnow: text. The first reason for which the row is rejected."
      - name: all_reasons
        description: "Winnow: text. Every such reason, joined by commas."
      - name: reject_detail
        description: "Winnow: text. Which field broke which condition."
      - name: duplicate_of
        description: "Winnow: bigint. For a duplicate, the input_id of the row that was kept."
      - name: warnings
        description: "Winnow: text. The reasons of the rules that only warn, joined by commas."
      - name: _contract_version
        description: "Winnow: bigint. The version of the contract that judged the row."
      - name: raw_order_id
        description: "Winnow: text. order_id as it was sent, on rejected rows only."
      - name: raw_order_amount
        description: "Winnow: text. order_amount as it was sent, on rejected rows only."
      - name: raw_customer_id
        description: "Winnow: text. customer_id as it was sent, on rejected rows only."
      - name: raw_data_source
        description: "Winnow: text. data_source as it was sent, on rejected rows only."
      - name: raw_status
        description: "Winnow: text. status as it was sent, on rejected rows only."
      - name: raw_event_version
        description: "Winnow: text. event_version as it was sent, on rejected rows only."
      - name: raw_event_id
        description: "Winnow: text. event_id as it was sent, on rejected rows only."
      - name: raw_event_time
        description: "Winnow: text. event_time as it was sent, on rejected rows only."
      - name: raw_paid_amount
        description: "Winnow: text. paid_amount as it was sent, on rejected rows only."
      - name: raw_refund_amount
        description: "Winnow: text. refund_amount as it was sent, on rejected rows only."
      - name: raw_region
        description: "Winnow: text. region as it was sent, on rejected rows only."

  - name: orders_rejected
    description: |-
      The inputs that were not accepted, with their reasons and original text.

      Winnow: Every row here breaks version 1 of the contract of orders_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | order_id | bigint | required | INVALID_ORDER_ID |
      | order_amount | decimal(12,2) | required, at least 0 | INVALID_AMOUNT |
      | customer_id | bigint | required, in customers.customer_id | INVALID_CUSTOMER |
      | data_source | text | required, one of (COURSE_SIMULATION) | INVALID_SOURCE |
      | status | text | required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case | INVALID_STATUS |
      | event_version | bigint | required, at least 1 | INVALID_EVENT_VERSION |
      | event_id | text | required, matches EV-\d+ | INVALID_EVENT_ID |
      | event_time | timestamp | required | INVALID_EVENT_TIME |
      | paid_amount | decimal(12,2) | required, at least 0 | INVALID_PAID_AMOUNT |
      | refund_amount | decimal(12,2) | required, at least 0 | INVALID_REFUND_AMOUNT |
      | region | text | optional, one of (NORTH, EAST, SOUTH, WEST) | INVALID_REGION |
      | (rule) |  | refund_amount <= paid_amount | REFUND_ABOVE_PAID |
      | (rule) |  | order_amount < 10000, when order_amount is not null | AMOUNT_REVIEW (only a warning) |
      | (dedupe) |  | one row for each (order_id): the highest by event_version is kept | DUPLICATE |

      `winnow docs` writes the text from “Winnow:” to here.
    columns:
      - name: input_id
        description: "Winnow: bigint. Identifies and orders the arrival."
      - name: reject_reason
        description: "Winnow: text. The first reason for which the row is rejected."
      - name: all_reasons
        description: "Winnow: text. Every such reason, joined by commas."
      - name: reject_detail
        description: "Winnow: text. Which field broke which condition."
      - name: duplicate_of
        description: "Winnow: bigint. For a duplicate, the input_id of the row that was kept."
      - name: warnings
        description: "Winnow: text. The reasons of the rules that only warn, joined by commas."
      - name: order_id
        description: "Winnow: The text as it was sent. It should be bigint, required. Reason when broken: INVALID_ORDER_ID."
      - name: order_amount
        description: "Winnow: The text as it was sent. It should be decimal(12,2), required, at least 0. Reason when broken: INVALID_AMOUNT."
      - name: customer_id
        description: "Winnow: The text as it was sent. It should be bigint, required, in customers.customer_id. Reason when broken: INVALID_CUSTOMER."
      - name: data_source
        description: "Winnow: The text as it was sent. It should be text, required, one of (COURSE_SIMULATION). Reason when broken: INVALID_SOURCE."
      - name: status
        description: "Winnow: The text as it was sent. It should be text, required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case. Reason when broken: INVALID_STATUS."
      - name: event_version
        description: "Winnow: The text as it was sent. It should be bigint, required, at least 1. Reason when broken: INVALID_EVENT_VERSION."
      - name: event_id
        description: "Winnow: The text as it was sent. It should be text, required, matches EV-\\d+. Reason when broken: INVALID_EVENT_ID."
      - name: event_time
        description: "Winnow: The text as it was sent. It should be timestamp, required. Reason when broken: INVALID_EVENT_TIME."
      - name: paid_amount
        description: "Winnow: The text as it was sent. It should be decimal(12,2), required, at least 0. Reason when broken: INVALID_PAID_AMOUNT."
      - name: refund_amount
        description: "Winnow: The text as it was sent. It should be decimal(12,2), required, at least 0. Reason when broken: INVALID_REFUND_AMOUNT."
      - name: region
        description: "Winnow: The text as it was sent. It should be text, optional, one of (NORTH, EAST, SOUTH, WEST). Reason when broken: INVALID_REGION."

  - name: orders_clean
    description: |-
      The orders that can be trusted, one row each.

      Winnow: Every row here keeps version 1 of the contract of orders_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | order_id | bigint | required | INVALID_ORDER_ID |
      | order_amount | decimal(12,2) | required, at least 0 | INVALID_AMOUNT |
      | customer_id | bigint | required, in customers.customer_id | INVALID_CUSTOMER |
      | data_source | text | required, one of (COURSE_SIMULATION) | INVALID_SOURCE |
      | status | text | required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case | INVALID_STATUS |
      | event_version | bigint | required, at least 1 | INVALID_EVENT_VERSION |
      | event_id | text | required, matches EV-\d+ | INVALID_EVENT_ID |
      | event_time | timestamp | required | INVALID_EVENT_TIME |
      | paid_amount | decimal(12,2) | required, at least 0 | INVALID_PAID_AMOUNT |
      | refund_amount | decimal(12,2) | required, at least 0 | INVALID_REFUND_AMOUNT |
      | region | text | optional, one of (NORTH, EAST, SOUTH, WEST) | INVALID_REGION |
      | (rule) |  | refund_amount <= paid_amount | REFUND_ABOVE_PAID |
      | (rule) |  | order_amount < 10000, when order_amount is not null | AMOUNT_REVIEW (only a warning) |
      | (dedupe) |  | one row for each (order_id): the highest by event_version is kept | DUPLICATE |

      `winnow docs` writes the text from “Winnow:” to here.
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
    columns:
      - name: input_id
        description: "Winnow: bigint. Identifies and orders the arrival."
      - name: order_id
        description: "Winnow: bigint, required. Reason when broken: INVALID_ORDER_ID."
      - name: order_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_AMOUNT."
      - name: customer_id
        description: "Winnow: bigint, required, in customers.customer_id. Reason when broken: INVALID_CUSTOMER."
      - name: data_source
        description: "Winnow: text, required, one of (COURSE_SIMULATION). Reason when broken: INVALID_SOURCE."
      - name: status
        description: "Winnow: text, required, one of (CREATED, PAID, SHIPPED, CANCELLED) in any case. Reason when broken: INVALID_STATUS."
      - name: event_version
        description: "Winnow: bigint, required, at least 1. Reason when broken: INVALID_EVENT_VERSION."
      - name: event_id
        description: "Winnow: text, required, matches EV-\\d+. Reason when broken: INVALID_EVENT_ID."
      - name: event_time
        description: "Winnow: timestamp, required. Reason when broken: INVALID_EVENT_TIME."
      - name: paid_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_PAID_AMOUNT."
      - name: refund_amount
        description: "Winnow: decimal(12,2), required, at least 0. Reason when broken: INVALID_REFUND_AMOUNT."
      - name: region
        description: "Winnow: text, optional, one of (NORTH, EAST, SOUTH, WEST). Reason when broken: INVALID_REGION."
      - name: warnings
        description: "Winnow: text. The reasons of the rules that only warn, joined by commas."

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
