sources:
  - name: landing
    description: What people record. `winnow batches` and `winnow correct` make these tables when they first need them.
    tables: [{name: sales_decisions}, {name: sales_corrections}]

models:
  - name: sales_raw
    description: >
      The week's files as text, up to Friday. With the var `last_sales_batch` at 3, it stops on Wednesday. At 7 it takes
      in Saturday, whose amounts are in cents.
    config:
      materialized: view
    data_tests:
      - winnow.routed_once:
          name: every_sale_has_one_destination
          arguments: {accepted: ref('sales_clean'), rejected: ref('sales_rejected')}

  - name: sales_classified
    description: |-
      Every input, judged by version 1 of the contract of sales_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | sale_id | bigint | required | INVALID_SALE_ID |
      | amount | decimal(8,2) | required, at least 0 | INVALID_AMOUNT |
      | discount | decimal(8,2) | optional, at least 0 | INVALID_DISCOUNT |
      | (batches) |  | a batch has a fault in at most 0.25 of its rows, at least 2 rows, nothing unusual, no discount in at most 0.5 of its rows; a file replaces its earlier batches | BATCH_HELD |

      `winnow docs` writes this table, and the line before it.
    config:
      meta:
        data_contract:
          batches: {max_rejected: 0.25, min_rows: 2, unusual: hold, replaces: same_file}
          fields:
            - {name: sale_id, type: bigint, required: true}
            - {name: amount, type: "decimal(8,2)", required: true, min: 0}
            - {name: discount, type: "decimal(8,2)", min: 0, max_missing: 0.5}
    columns:
      - name: input_id
        description: "bigint. Identifies and orders the arrival. (winnow)"
      - name: sale_id
        description: "bigint, required. Reason when broken: INVALID_SALE_ID. (winnow)"
      - name: amount
        description: "decimal(8,2), required, at least 0. Reason when broken: INVALID_AMOUNT. (winnow)"
      - name: discount
        description: "decimal(8,2), optional, at least 0. Reason when broken: INVALID_DISCOUNT. (winnow)"
      - name: reject_reason
        description: "text. NULL means that the row is accepted. Otherwise, the first reason for which it is not. (winnow)"
      - name: _batch_id
        description: "The load that brought the row. (winnow)"
      - name: _file
        description: "The file that held the row. (winnow)"
      - name: _batch_status
        description: "text. Whether the batch of the row is accepted, released, held, replaced or withdrawn. (winnow)"
      - name: _batch_detail
        description: "text. Why the batch has that status. (winnow)"
      - name: all_reasons
        description: "text. Every such reason, joined by commas. (winnow)"
      - name: reject_detail
        description: text. Which field broke which condition. (winnow)
      - name: duplicate_of
        description: "bigint. For a duplicate, the input_id of the row that was kept. (winnow)"
      - name: warnings
        description: "text. CORRECTED, ROUNDED, and the reasons of the fields, references and rules that only warn, joined by commas. (winnow)"
      - name: _contract_version
        description: bigint. The version of the contract that judged the row. (winnow)
      - name: raw_sale_id
        description: "text. sale_id as it was sent, on rejected rows only. (winnow)"
      - name: raw_amount
        description: "text. amount as it was sent, on rejected rows only. (winnow)"
      - name: raw_discount
        description: "text. discount as it was sent, on rejected rows only. (winnow)"

  - name: sales_batches
    description: Each file of the week, with its status and its figures.
    data_tests:
      - winnow.no_held_batches:
          name: no_sales_file_is_waiting
  - name: sales_clean
    description: "Every row here keeps version 1 of the contract of sales_classified. [See the contract](#!/model/model.winnow.sales_classified). (winnow)"
    data_tests:
      - winnow.reconciles:
          name: the_sales_add_up
          arguments: {source: ref('sales_raw'), rejected: ref('sales_rejected'), sums: [amount]}
      - winnow.unique_key:
          name: each_sale_is_there_once
          arguments: {columns: [sale_id]}
    columns:
      - name: input_id
        description: "bigint. Identifies and orders the arrival. (winnow)"
      - name: sale_id
        description: "bigint, required. Reason when broken: INVALID_SALE_ID. (winnow)"
      - name: amount
        description: "decimal(8,2), required, at least 0. Reason when broken: INVALID_AMOUNT. (winnow)"
      - name: discount
        description: "decimal(8,2), optional, at least 0. Reason when broken: INVALID_DISCOUNT. (winnow)"
      - name: warnings
        description: "text. CORRECTED, ROUNDED, and the reasons of the fields, references and rules that only warn, joined by commas. (winnow)"
      - name: _batch_id
        description: "The load that brought the row. (winnow)"
      - name: _file
        description: "The file that held the row. (winnow)"
  - name: sales_rejected
    description: "No row here was accepted under version 1 of the contract of sales_classified. [See the contract](#!/model/model.winnow.sales_classified). (winnow)"
    columns:
      - name: input_id
        description: "bigint. Identifies and orders the arrival. (winnow)"
      - name: reject_reason
        description: "text. The first reason for which the row is rejected. (winnow)"
      - name: all_reasons
        description: "text. Every such reason, joined by commas. (winnow)"
      - name: reject_detail
        description: "text. Which field broke which condition. (winnow)"
      - name: duplicate_of
        description: "bigint. For a duplicate, the input_id of the row that was kept. (winnow)"
      - name: warnings
        description: "text. CORRECTED, ROUNDED, and the reasons of the fields, references and rules that only warn, joined by commas. (winnow)"
      - name: sale_id
        description: "bigint, required. Reason when broken: INVALID_SALE_ID. This column holds the text as it was sent. (winnow)"
      - name: amount
        description: "decimal(8,2), required, at least 0. Reason when broken: INVALID_AMOUNT. This column holds the text as it was sent. (winnow)"
      - name: discount
        description: "decimal(8,2), optional, at least 0. Reason when broken: INVALID_DISCOUNT. This column holds the text as it was sent. (winnow)"
      - name: _batch_id
        description: "The load that brought the row. (winnow)"
      - name: _file
        description: "The file that held the row. (winnow)"
