{{ winnow.stage(ref('raw_orders')) }}
