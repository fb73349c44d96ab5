"""What calibrating and testing beds share: a person taps a borrowed board, and a screen answers."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from boardd.config.board_setup import BoardSetup
from boardd.protocol.signals import Signal
from boardd.setup.raw_supervisor import RawSupervisor


class Dialogue(ABC):
    def __init__(self, setup: BoardSetup) -> None:
        self.supervisor = RawSupervisor(setup, self._on_raw_signal, self._on_link)
        self.is_left = False
        self._outage_shown = self.supervisor.outage
        self._advanced_at = time.monotonic()
        self._woken = asyncio.Event()

    @property
    def is_complete(self) -> bool:
        return False

    @property
    def reason_to_wait(self) -> str | None:
        starting = "the board is starting" if self.supervisor.seconds_to_settle else None
        return self.supervisor.outage or starting

    async def converse(self, show: Callable[[], None], idle_seconds: float) -> None:
        """Call `show` at each change, until it is complete, left, or has not advanced for long."""
        while not self.is_complete and not self.is_left:
            self._woken.clear()
            patience = self._advanced_at + idle_seconds - time.monotonic()
            if patience <= 0:
                return
            settling = self.supervisor.seconds_to_settle
            show()
            with suppress(TimeoutError):
                async with asyncio.timeout(settling or patience):
                    await self._woken.wait()
            await self._keep_progress()

    def leave(self) -> None:
        self.is_left = True
        self._woken.set()

    @abstractmethod
    def _on_signal(self, signal: Signal) -> None: ...

    async def _keep_progress(self) -> None:
        return None

    def _changed(self, has_advanced: bool) -> None:
        """Only an advance buys time, so that a heartbeat cannot hold the board for ever."""
        if has_advanced:
            self._advanced_at = time.monotonic()
        self._woken.set()

    def _on_raw_signal(self, signal: Signal) -> None:
        if not self.reason_to_wait:
            self._on_signal(signal)

    def _on_link(self) -> None:
        if self.supervisor.outage != self._outage_shown:
            self._outage_shown = self.supervisor.outage
            self._woken.set()
