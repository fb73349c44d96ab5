"""Keeps one driver running, and passes on what it hears through the hit filter."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from boardd.drivers.driver import Driver
from boardd.drivers.hit_filter import HitFilter
from boardd.drivers.link import BoardUnavailable
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.25
SLOWEST_RETRY_SECONDS = 2.0
UNKNOWN_CODES_KEPT = 8
# A tip left wedged overnight must not fill the disk. Its warning stays up in the status.
REPEATS_REPORTED = 20
# Line noise can bring thousands of unknown codes a second.
HEALTH_REPORT_SECONDS = 0.2

OnSignal = Callable[[Hit | Cue, IgnoreReason | None, float], None]


class Supervisor:
    def __init__(
        self, name: str, driver: Driver[Any], on_signal: OnSignal, on_change: Callable[[], None]
    ) -> None:
        self.outage: str | None = "connecting"
        self.stuck: list[Segment] = []
        self.unknown_codes: list[str] = []
        self._name = name
        self._driver = driver
        self._on_signal = on_signal
        self._on_change = on_change
        self._filter = HitFilter(driver.settings)
        self._outage_logged = False
        self._health_due = False

    async def run(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            bug = None
            try:
                await self._driver.run(self)
                reason = "the driver stopped"
            except BoardUnavailable as error:
                reason = str(error)
            except Exception as error:
                reason, bug = f"the driver failed: {error!r}", error
            if not self._outage_logged:
                log.warning("%s: %s", self._name, reason, exc_info=bug)
            had_connected, self.outage, self._outage_logged = not self.outage, reason, True
            self._filter.disconnected()
            self._on_change()
            if bug:
                delay = SLOWEST_RETRY_SECONDS
            elif had_connected:
                delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(2 * delay, SLOWEST_RETRY_SECONDS)

    def connected(self) -> None:
        log.info("%s: connected", self._name)
        self.outage, self._outage_logged = None, False
        self._filter.connected(time.monotonic())
        self._on_change()

    def signal(self, signal: Signal) -> None:
        if isinstance(signal, UnknownCode):
            if signal.code not in self.unknown_codes:
                self.unknown_codes = [*self.unknown_codes, signal.code][-UNKNOWN_CODES_KEPT:]
                self._report_health_soon()
            return
        now = time.monotonic()
        key = signal.segment if isinstance(signal, Hit) else signal
        reason = self._filter.reason_to_ignore(key, now)
        if reason == "stuck":
            self._report_health_soon()
        if not reason or (
            isinstance(signal, Hit) and self._filter.repeats(key) <= REPEATS_REPORTED
        ):
            self._on_signal(signal, reason, now)

    def _report_health_soon(self) -> None:
        if not self._health_due:
            self._health_due = True
            asyncio.get_running_loop().call_later(HEALTH_REPORT_SECONDS, self._report_health)

    def _report_health(self) -> None:
        self._health_due = False
        stuck = self._filter.stuck(time.monotonic())
        for segment in set(stuck) - set(self.stuck):
            log.warning("%s: %s is stuck; pull the dart or the broken tip", self._name, segment)
        self.stuck = stuck
        if stuck:
            self._report_health_soon()
        self._on_change()
