"""Runs a borrowed board's driver, with none of the filters that play needs."""

import math
import time
from collections.abc import Callable

from boardd.config.board_setup import BoardSetup, set_up_board
from boardd.config.config import Config
from boardd.drivers.runtime.supervisor import Supervisor
from boardd.protocol.signals import Signal
from boardd.protocol.status import Status


class RawSupervisor(Supervisor):
    """Reconnects as the daemon does, but passes every signal on."""

    def __init__(
        self, setup: BoardSetup, on_signal: Callable[[Signal], None], on_link: Callable[[], None]
    ) -> None:
        super().__init__(setup.name, setup.driver, lambda *_: None, on_link)
        self._pass_on = on_signal
        self._connected_at = -math.inf

    @property
    def seconds_to_settle(self) -> float:
        """For this much longer, the board's signals may be stale ones from before it connected."""
        settled_at = self._connected_at + self._driver.settings.settle_seconds
        return 0 if self.outage else max(0, settled_at - time.monotonic())

    def connected(self) -> None:
        self._connected_at = time.monotonic()
        super().connected()

    def signal(self, signal: Signal) -> None:
        self._pass_on(signal)


def setup_to_borrow(config: Config, name: str, status: Status | None) -> BoardSetup:
    """Return a board with a driver of its own, and no map yet. `status` is the daemon's."""
    table = config.served_boards[name]
    setup = set_up_board(config, name, table)
    lacks_address = not getattr(setup.driver.settings, "address", True)
    if lacks_address and status and status.address and status.driver == setup.family:
        # Using the daemon's address keeps a neighbour's board from being chosen instead.
        return set_up_board(config, name, table | {"address": status.address})
    return setup
