{{ winnow.rejected(ref('sales_classified')) }}
