"""The driver for a board with no electronics, whose darts are typed."""

import asyncio

from boardd.drivers.driver import Driver, Listener
from boardd.drivers.settings import Unfiltered


class Manual(Driver[Unfiltered]):
    """No hardware: darts and results are entered as commands."""

    settings_model = Unfiltered

    async def run(self, listener: Listener) -> None:
        listener.connected()
        await asyncio.Event().wait()
