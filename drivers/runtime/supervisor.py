"""Keeps one driver running, and passes on what it hears through the hit filter."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from boardd.drivers.driver import Driver
from boardd.drivers.link import BoardUnavailable
from boardd.drivers.runtime.signal_filter import SignalFilter
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import Segment
from boardd.protocol.signals import (
    Amendment,
    Battery,
    Cue,
    Detection,
    Hit,
    Jammed,
    Signal,
    UnknownCode,
)
from boardd.protocol.status import Health, warnings_of

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.25
SLOWEST_RETRY_SECONDS = 2.0
UNKNOWN_CODES_KEPT = 8
LONGEST_CODE_KEPT = 80
# Line noise can bring thousands of unknown codes a second.
HEALTH_REPORT_SECONDS = 0.2

OnSignal = Callable[[Hit | Cue | Amendment, IgnoreReason | None, float], None]


class Supervisor:
    def __init__(
        self,
        name: str,
        driver: Driver[Any],
        on_signal: OnSignal,
        on_change: Callable[[], None],
    ) -> None:
        self.battery: int | None = None
        self.health = Health()
        self.has_heard_a_hit = False
        self._name = name
        self._driver = driver
        self._on_signal = on_signal
        self._on_change = on_change
        self._link_fault: str | None = "connecting"
        self._detection_fault: str | None = None
        self._detection_timer: asyncio.TimerHandle | None = None
        self._filter = SignalFilter(driver.settings)
        self._unknown_codes: list[str] = []
        self._outage_logged = False
        self._health_due = False

    @property
    def outage(self) -> str | None:
        """Why no hits can arrive, and what to do. None while they can."""
        return self._link_fault or self._detection_fault

    def expect_stuck(self, beds: list[Segment]) -> None:
        """Name the beds that were stuck when the daemon last stopped. Call it before `run`."""
        self._filter, self.health = SignalFilter(self._driver.settings, beds), Health(stuck=beds)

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
            finally:
                had_connected, self._link_fault = not self._link_fault, "connecting"
                self._detection_fault = None
                self._cancel_detection_timer()
                self._filter.hits.disconnected(time.monotonic())
            if not self._outage_logged:
                log.warning("%s: %s", self._name, reason, exc_info=bug)
            self._link_fault, self._outage_logged = reason, True
            self._on_change()
            if bug:
                delay = SLOWEST_RETRY_SECONDS
            elif had_connected:
                delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(2 * delay, SLOWEST_RETRY_SECONDS)

    def connected(self) -> None:
        self._link_fault, self._outage_logged = None, False
        self._log_detection()
        self._filter.hits.connected(time.monotonic())
        if self.health.stuck:
            self._report_health_soon()
        self._on_change()

    def signal(self, signal: Signal) -> None:
        match signal:
            case Hit() | Cue():
                self._filter_signal(signal)
                return
            case Amendment():
                self._on_signal(signal, None, time.monotonic())
                return
            case Detection():
                self._note_detection(signal)
                return
            case UnknownCode():
                if (code := signal.code[:LONGEST_CODE_KEPT]) not in self._unknown_codes:
                    self._unknown_codes = [*self._unknown_codes, code][-UNKNOWN_CODES_KEPT:]
            case Jammed():
                self._filter.hits.jammed(time.monotonic())
            case Battery():
                self.battery = signal.percent
        self._report_health_soon()

    def _filter_signal(self, signal: Hit | Cue) -> None:
        now = time.monotonic()
        reason, is_admitted, is_passed_on = self._filter.take(signal, now, self._driver.state)
        if is_passed_on:
            self._on_signal(signal, reason, now)
        had_heard, self.has_heard_a_hit = self.has_heard_a_hit, True
        # Any hit may be the clean one that ends a warning of chatter.
        if reason or not is_admitted or self.health.chattering or not had_heard:
            self._report_health_soon()

    def _note_detection(self, signal: Detection) -> None:
        self._cancel_detection_timer()
        self._set_detection_fault(None if signal.after_seconds else signal.fault)
        if signal.after_seconds:
            self._detection_timer = asyncio.get_running_loop().call_later(
                signal.after_seconds, self._set_detection_fault, signal.fault
            )

    def _cancel_detection_timer(self) -> None:
        if self._detection_timer:
            self._detection_timer.cancel()

    def _set_detection_fault(self, fault: str | None) -> None:
        was_detecting, self._detection_fault = not self._detection_fault, fault
        if not self._link_fault:
            if was_detecting != (not fault):
                self._log_detection()
            self._on_change()

    def _log_detection(self) -> None:
        if self._detection_fault:
            log.warning("%s: %s", self._name, self._detection_fault)
        else:
            log.info("%s: connected", self._name)

    def _report_health_soon(self) -> None:
        if not self._health_due:
            self._health_due = True
            asyncio.get_running_loop().call_later(HEALTH_REPORT_SECONDS, self._report_health)

    def _report_health(self) -> None:
        self._health_due = False
        known = warnings_of(self.health)
        now = time.monotonic()
        is_flooding = self._filter.guard.is_flooding(now, self._driver.state.game_id)
        if self.health.firing_at_random and not is_flooding:
            log.info("%s: hits count again", self._name)
        self.health = Health(
            # In a flood these lists change all the time, and each change is saved and logged.
            stuck=[] if is_flooding else self._filter.hits.stuck(now),
            chattering=[] if is_flooding else self._filter.hits.chattering(),
            firing_at_random=is_flooding,
            unknown_codes=self._unknown_codes,
            low_battery=self.battery is not None
            and self.battery <= self._driver.low_battery_percent,
        )
        for warning in warnings_of(self.health):
            if warning not in known:
                log.warning("%s: %s", self._name, warning)
        if is_flooding or (self.health.stuck and not self.outage):
            self._report_health_soon()
        self._on_change()
