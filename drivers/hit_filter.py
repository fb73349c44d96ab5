"""Tells a dart from a board's echoes, stale hits and wedged tips."""

import math
from dataclasses import dataclass

from boardd.drivers.settings import Settings
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue

# Echoes die within a quarter of a second. A bed that goes on longer than this is held down.
STUCK_AFTER_SECONDS = 1.0


@dataclass(slots=True)
class Run:
    """One signal, and its unbroken repeats."""

    began: float
    latest: float
    repeats: int = 0

    @property
    def is_stuck(self) -> bool:
        return self.latest - self.began >= STUCK_AFTER_SECONDS


class HitFilter:
    def __init__(self, settings: Settings) -> None:
        self.window = settings.repeat_ms / 1000
        self._settle = settings.settle_seconds
        self._runs: dict[Segment | Cue, Run] = {}
        self.disconnected()

    def connected(self, now: float) -> None:
        if self._settle:
            self._quiet_until = now + self._settle

    def disconnected(self) -> None:
        # A board may speak before its transport has finished connecting.
        self._quiet_until = math.inf if self._settle else -math.inf

    def reason_to_ignore(self, key: Segment | Cue, now: float) -> IgnoreReason | None:
        # Each bed has its own timer, as real darts still land between a stuck one's repeats.
        run = self._runs.get(key)
        if run and now - run.latest < self.window:
            run.latest = now
            run.repeats += 1
            return "stuck" if run.is_stuck else "repeat"
        self._runs[key] = Run(now, now)
        return "startup" if now < self._quiet_until else None

    def repeats(self, key: Segment | Cue) -> int:
        return self._runs[key].repeats

    def stuck(self, now: float) -> list[Segment]:
        return [
            key
            for key, run in self._runs.items()
            if run.is_stuck
            and now - run.latest < self.window
            and isinstance(key, Segment)
            and key is not MISS
        ]
