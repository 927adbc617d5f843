"""What people have done about held batches since the last build."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dbt_winnow.core.batches import Batch
from dbt_winnow.core.dbt_internals import DbtBaseException
from dbt_winnow.core.errors import WinnowError
from dbt_winnow.core.nodes import Nodes
from dbt_winnow.feed.model import Feed


def with_decisions(nodes: Nodes, classified: Any, batches: Sequence[Batch]) -> list[Batch]:
    """Returns the batches with the decisions and corrections that the next build will follow, if any is held."""
    decisions, mended = dict[str, str | None](), dict[str, int]()
    if any(batch.is_held for batch in batches):
        # The model's code may no longer fit its table. Its held batches must be shown all the same.
        with suppress(WinnowError, DbtBaseException):
            feed = Feed(nodes, classified.unique_id, with_sensitive=False)
            decisions = {one.id: one.decision for one in feed.batches()}
            mended = feed.mended()
    return [replace(one, decision=decisions.get(one.id), mended_rows=mended.get(one.id, 0)) for one in batches]
