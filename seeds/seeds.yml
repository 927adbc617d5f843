seeds:
  - name: raw_orders
    description: Thirteen made-up order events as they were sent. Inputs 11, 12 and 13 are wrong on purpose.
    config:
      # Without these, dbt would guess types and change the text.
      column_types:
        input_id: bigint
        order_id: varchar(100)
        customer_id: varchar(100)
        order_amount: varchar(100)
        status: varchar(100)
        event_version: varchar(100)
        event_id: varchar(100)
        event_time: varchar(100)
        paid_amount: varchar(100)
        refund_amount: varchar(100)
        region: varchar(100)
        data_source: varchar(100)

  - name: customers
    description: The known customers. They are kept apart from the orders, or every customer would count as known.
    config:
      column_types:
        customer_id: bigint
        segment: varchar(100)

  - name: expected_orders
    description: The ten orders that should be accepted, written from the inputs and not from the pipeline.
    config:
      column_types:
        order_id: bigint
        customer_id: bigint
        order_amount: decimal(12,2)
        status: varchar(100)
        event_version: bigint
        event_id: varchar(100)
        event_time: "{{ {'doris': 'datetime(6)', 'spark': 'timestamp_ntz'}.get(target.type, 'timestamp') }}"
        paid_amount: decimal(12,2)
        refund_amount: decimal(12,2)
        region: varchar(100)
        data_source: varchar(100)

  - name: raw_sales
    description: A made-up week of daily files. Tuesday's has decimal commas, and is sent again after Wednesday's.
    config:
      column_types:
        input_id: bigint
        _batch_id: bigint
        _file: varchar(100)
        sale_id: varchar(100)
        amount: varchar(100)
        discount: varchar(100)
