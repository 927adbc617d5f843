{{ winnow.rejected(ref('orders_classified')) }}
