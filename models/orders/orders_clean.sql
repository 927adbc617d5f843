{{ winnow.accepted(ref('orders_classified'), rejected=ref('orders_rejected')) }}
