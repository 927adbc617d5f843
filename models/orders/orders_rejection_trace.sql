select
    rejected.input_id,
    rejected.reject_reason,
    rejected.reject_detail,
    raw_input.order_id,
    raw_input.order_amount,
    raw_input.customer_id,
    raw_input.event_id
from {{ ref('orders_rejected') }} as rejected
inner join {{ ref('orders_raw') }} as raw_input
    on rejected.input_id = raw_input.input_id
