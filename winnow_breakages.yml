breakages:
  - name: a copied order
    model: orders_clean
    changes:
      - copy: {where: order_id = 900001}
    must_fail: [each_order_is_there_once]

  - name: an order id changed to another's
    model: orders_clean
    changes:
      - update: {where: order_id = 900002, set: {order_id: 900001}}
    must_fail: [each_order_is_there_once]
    must_pass: [there_are_ten_orders, the_total_is_1400]

  - name: two offsetting amounts
    model: orders_clean
    changes:
      - update: {where: order_id = 900001, set: {order_amount: {sql: order_amount + 10}}}
      - update: {where: order_id = 900010, set: {order_amount: {sql: order_amount - 10}}}
    must_fail: [orders_match_the_expected_ones]
    must_pass: [the_total_is_1400]

accepted_blind_spots:
  - model: orders_rejection_trace
    breakage: every row lost, since no check reads it
    reason: It is a view for reading rejections by hand, and is empty on a good day.
