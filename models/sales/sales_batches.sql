{{ winnow.batches(ref('sales_classified')) }}
