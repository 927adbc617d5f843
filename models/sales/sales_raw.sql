select *
from ({{ winnow.stage(ref('raw_sales')) }}) as staged
where _batch_id <= {{ var('last_sales_batch', 6) | int }}
