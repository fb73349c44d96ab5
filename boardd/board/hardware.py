"""Starts, stops and releases a board's driver, and reports its status."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal

from boardd.config.board_setup import BoardSetup
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.runtime.supervisor import OnSignal, Supervisor
from boardd.protocol.errors import BoarddError
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Amendment, Cue, Hit
from boardd.protocol.status import Status
from boardd.system.tasks import stop_all

log = logging.getLogger(__name__)

RELEASED = "released for another program; the command `reclaim` takes it back"
NO_USABLE_MAP = "its map cannot be used; fix that, and then restart or send the command `reclaim`"
LENT = "it is being calibrated or tested on the owner's page, so darts do not count"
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
        self.is_stand_in = False  # It takes typed darts only until a board is added.
        self.on_contact: Callable[[Segment], None] = lambda bed: None  # called when a bed fires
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
        self.setup.driver.let_go()

    async def release(self) -> None:
        if not self._idle_because:
            log.info("%s: released", self.setup.name)
            await self._stop_driver(RELEASED)

    def reclaim(self) -> None:
        self._read_map()
        if self._idle_because == RELEASED:
            self._idle_because = None
        self.start()

    @asynccontextmanager
    async def lent(self) -> AsyncIterator[None]:
        """Let go of the board for a while, and then take it back with its map read again."""
        earlier = self._idle_because
        try:
            if earlier != STOPPED:
                await self._stop_driver(LENT)
                self.setup.driver.let_go()
            yield
        finally:
            if self._idle_because == LENT:
                self._idle_because = earlier
                self._read_map()
                self.start()
                self._on_change()

    def is_like(self, setup: BoardSetup) -> bool:
        """Return whether the running driver would do for this setup too."""
        own = self.setup
        same_kind = own.family == setup.family and own.map_file == setup.map_file
        return same_kind and own.driver.settings == setup.driver.settings

    async def replace(self, setup: BoardSetup) -> None:
        if self.is_like(setup):
            # A change of volume must not reset the board, or cost a dart.
            self.setup = setup._replace(driver=self.setup.driver)
            self._on_change()
            return
        await stop_all(self._tasks)
        self.setup.driver.let_go()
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
            needs=self._needs(),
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

    def _needs(self) -> Literal["finding", "calibrating"] | None:
        driver, link = self.setup.driver, self.supervisor
        if self.is_stand_in:
            return "finding"
        # A family that can do without a map shows that it needs one only by its codes.
        is_unmapped = isinstance(driver, MappedDriver) and not (driver.map or driver.own_codes())
        is_unknown = is_unmapped and link.health.unknown_codes and not link.has_heard_a_hit
        return "calibrating" if is_unknown or not self._has_map or driver.uncalibrated() else None

    def _new_supervisor(self) -> Supervisor:
        return Supervisor(self.setup.name, self.setup.driver, self._pass_on, self._on_change)

    def _pass_on(
        self, signal: Hit | Cue | Amendment, reason: IgnoreReason | None, now: float
    ) -> None:
        self._on_signal(signal, reason, now)
        # A hit with a position is a camera's or the simulator's, and a relayed one may be typed.
        if not reason and type(signal) is Hit and signal.x is None and not signal.relayed:
            self.on_contact(signal.segment)
