sources:
  - name: landing
    description: What people record. `winnow batches` and `winnow correct` make these tables when they first need them.
    tables: [{name: sales_decisions}, {name: sales_corrections}]

models:
  - name: sales_raw
    description: The week's files as text. With the var `last_sales_batch` at 3, it stops on Wednesday.
    config:
      materialized: view

  - name: sales_classified
    description: |-
      Winnow: Every input, judged by version 1 of the contract of sales_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | sale_id | bigint | required | INVALID_SALE_ID |
      | amount | decimal(8,2) | required | INVALID_AMOUNT |
      | discount | decimal(8,2) | optional | INVALID_DISCOUNT |
      | (batches) |  | a batch has a fault in at most 0.25 of its rows, at least 2 rows, no discount in at most 0.5 of its rows; a file replaces its earlier batches | BATCH_HELD |

      `winnow docs` writes the text from “Winnow:” to here.
    config:
      meta:
        data_contract:
          batches: {max_rejected: 0.25, min_rows: 2, replaces: same_file}
          fields:
            - {name: sale_id, type: bigint, required: true}
            - {name: amount, type: "decimal(8,2)", required: true}
            - {name: discount, type: "decimal(8,2)", max_missing: 0.5}
    columns:
      - name: input_id
        description: "Winnow: bigint. Identifies and orders the arrival."
      - name: sale_id
        description: "Winnow: bigint, required. Reason when broken: INVALID_SALE_ID."
      - name: amount
        description: "Winnow: decimal(8,2), required. Reason when broken: INVALID_AMOUNT."
      - name: discount
        description: "Winnow: decimal(8,2), optional. Reason when broken: INVALID_DISCOUNT."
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
      - name: raw_sale_id
        description: "Winnow: text. sale_id as it was sent, on rejected rows only."
      - name: raw_amount
        description: "Winnow: text. amount as it was sent, on rejected rows only."
      - name: raw_discount
        description: "Winnow: text. discount as it was sent, on rejected rows only."
      - name: _batch_id
        description: "Winnow: The load that brought the row."
      - name: _file
        description: "Winnow: The file that held the row."
      - name: _batch_status
        description: "Winnow: text. Whether the batch of the row is accepted, released, held, replaced or withdrawn."
      - name: _batch_detail
        description: "Winnow: text. Why the batch has that status."

  - name: sales_batches
    description: Each file of the week, with its status and its figures.
    data_tests:
      - winnow.no_held_batches:
          name: no_sales_file_is_waiting
  - name: sales_clean
    description: |-
      Winnow: Every row here keeps version 1 of the contract of sales_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | sale_id | bigint | required | INVALID_SALE_ID |
      | amount | decimal(8,2) | required | INVALID_AMOUNT |
      | discount | decimal(8,2) | optional | INVALID_DISCOUNT |
      | (batches) |  | a batch has a fault in at most 0.25 of its rows, at least 2 rows, no discount in at most 0.5 of its rows; a file replaces its earlier batches | BATCH_HELD |

      `winnow docs` writes the text from “Winnow:” to here.
    columns:
      - name: input_id
        description: "Winnow: bigint. Identifies and orders the arrival."
      - name: sale_id
        description: "Winnow: bigint, required. Reason when broken: INVALID_SALE_ID."
      - name: amount
        description: "Winnow: decimal(8,2), required. Reason when broken: INVALID_AMOUNT."
      - name: discount
        description: "Winnow: decimal(8,2), optional. Reason when broken: INVALID_DISCOUNT."
      - name: warnings
        description: "Winnow: text. The reasons of the rules that only warn, joined by commas."
      - name: _batch_id
        description: "Winnow: The load that brought the row."
      - name: _file
        description: "Winnow: The file that held the row."
  - name: sales_rejected
    description: |-
      Winnow: Every row here breaks version 1 of the contract of sales_classified.

      | Field | Type | Conditions | Reason when broken |
      | --- | --- | --- | --- |
      | sale_id | bigint | required | INVALID_SALE_ID |
      | amount | decimal(8,2) | required | INVALID_AMOUNT |
      | discount | decimal(8,2) | optional | INVALID_DISCOUNT |
      | (batches) |  | a batch has a fault in at most 0.25 of its rows, at least 2 rows, no discount in at most 0.5 of its rows; a file replaces its earlier batches | BATCH_HELD |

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
      - name: sale_id
        description: "Winnow: The text as it was sent. It should be bigint, required. Reason when broken: INVALID_SALE_ID."
      - name: amount
        description: "Winnow: The text as it was sent. It should be decimal(8,2), required. Reason when broken: INVALID_AMOUNT."
      - name: discount
        description: "Winnow: The text as it was sent. It should be decimal(8,2), optional. Reason when broken: INVALID_DISCOUNT."
      - name: _batch_id
        description: "Winnow: The load that brought the row."
      - name: _file
        description: "Winnow: The file that held the row."
