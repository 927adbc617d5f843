"""Apprise, kept from showing a URL: its logs, its warnings and its errors may all quote one."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dbt_winnow.errors import WinnowError
from dbt_winnow.notify.destinations import Destination
from dbt_winnow.notify.message import Message


@contextmanager
def _silenced() -> Iterator[None]:
    disabled = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"), suppress(Exception):
            yield
    finally:
        logging.disable(disabled)


class Courier:
    """For one destination."""

    def __init__(self, destination: Destination) -> None:
        # It is slow to import, and no other command needs it.
        import apprise

        asset = apprise.AppriseAsset(app_id="winnow", app_desc="winnow", async_mode=False, interpret_emojis=False)
        service = None
        with _silenced():
            service = apprise.Apprise.instantiate(destination.url, asset=asset)
        if service is None:
            raise WinnowError(
                f"Destination {destination.place} is not a URL that Apprise can use. `apprise --details` lists the"
                " form for each service."
            )
        # A URL may ask for a long message to be split into several.
        service.overflow_mode = apprise.OverflowMode.TRUNCATE
        self._apprise = apprise.Apprise(service, asset=asset)
        self.label = f"destination {destination.place} ({service.service_name})"
        # The rest is for what the service's own markup adds.
        self.room: int = service.body_maxlen * 3 // 4

    def deliver(self, message: Message) -> bool:
        with _silenced():
            return bool(self._apprise.notify(message.body, message.title, message.mood, body_format="text"))
        return False
