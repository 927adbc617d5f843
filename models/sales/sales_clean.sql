{{ winnow.accepted(ref('sales_classified')) }}
