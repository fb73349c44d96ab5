"""Starts, stops and releases a board's driver, and reports its status."""

import asyncio
import logging
from collections.abc import Callable

from boardd.config.board_setup import BoardSetup
from boardd.drivers.runtime.supervisor import OnSignal, Supervisor
from boardd.protocol.errors import BoarddError
from boardd.protocol.status import Status
from boardd.system.tasks import stop_all

log = logging.getLogger(__name__)

RELEASED = "released for another program; the command `reclaim` takes it back"
NO_USABLE_MAP = "its map cannot be used; fix that, and then restart or send the command `reclaim`"
STOPPED = "the daemon has stopped"


class Hardware:
    def __init__(
        self,
        setup: BoardSetup,
        on_signal: OnSignal,
        on_change: Callable[[], None],
    ) -> None:
        self.setup = setup
        self.advice: str | None = None  # set by the search for a board, if none is configured
        self._on_signal = on_signal
        self._on_change = on_change
        self.supervisor = self._new_supervisor()
        self._tasks: list[asyncio.Task[None]] = []
        self._idle_because: str | None = None
        self._map_fault: str | None = None
        self._has_map = False
        self._read_map()

    def start(self) -> None:
        if self._idle_because:
            return
        if unfinished := self._setup_to_do():
            log.warning("%s: %s", self.setup.name, unfinished)
        # Without its map, a rewired board would score the wrong beds by its family's table.
        if self._has_map and all(task.done() for task in self._tasks):
            self._tasks = [asyncio.create_task(self.supervisor.run())]
        self._on_change()

    async def stop(self) -> None:
        await self._stop_driver(STOPPED)

    async def release(self) -> None:
        if not self._idle_because:
            log.info("%s: released", self.setup.name)
            await self._stop_driver(RELEASED)

    def reclaim(self) -> None:
        self._read_map()
        if self._idle_because == RELEASED:
            self._idle_because = None
        self.start()

    async def replace(self, setup: BoardSetup) -> None:
        await stop_all(self._tasks)
        setup.driver.show(self.setup.driver.state)
        self.setup, self.advice = setup, None
        self.supervisor = self._new_supervisor()
        self._has_map = False
        self._read_map()
        self.start()

    def status(self, daemon: str) -> Status:
        link = self.supervisor
        outage = self._idle_because or (link.outage if self._has_map else NO_USABLE_MAP)
        return Status(
            connected=not outage,
            reason=outage,
            released=outage == RELEASED,
            driver=self.setup.family,
            address=self.setup.driver.address,
            daemon=daemon,
            battery=link.battery,
            health=link.health.model_copy(update={"setup": self._setup_to_do()}),
        )

    async def _stop_driver(self, reason: str) -> None:
        self._idle_because = reason
        await stop_all(self._tasks)
        self._on_change()

    def _read_map(self) -> None:
        """Read the board's map. If that fails, any earlier one stays in use."""
        try:
            self._map_fault, self._has_map = self.setup.read_map(), True
        except BoarddError as error:
            self._map_fault = str(error)

    def _setup_to_do(self) -> str | None:
        return self._map_fault or self.setup.left_to_learn() or self.advice

    def _new_supervisor(self) -> Supervisor:
        return Supervisor(self.setup.name, self.setup.driver, self._on_signal, self._on_change)
