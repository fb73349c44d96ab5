"""Tells a dart from a board's echoes, stale hits and wedged tips."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeGuard

from boardd.drivers.settings import Settings
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue

# Echoes die within a quarter of a second. A bed that goes on longer than this is held down.
STUCK_AFTER_SECONDS = 1.0
# A healthy contact echoes twice at most.
CHATTERING_ECHOES = 4
# Nobody lands this many darts in one bed without a break this long to fetch them. This catches
# a board whose stuck darts repeat more slowly than its settings say.
UNBROKEN_HITS = 8
BREAK_SECONDS = 1.5
# Nobody hits one bed this many times at an even pace either, with no press of the button between.
EVEN_HITS = 5
EVEN_WITHIN = 0.04
SLOWEST_REPEAT_SECONDS = 4.0
# Either run must also be two hits longer than a hand, of at most this many darts.
LARGEST_HAND = 8
# A board that reports a jam says so again within this time.
JAM_SECONDS = 1.0
# A bed that was stuck before an outage is assumed to be stuck for this long after it.
STILL_STUCK_SECONDS = 4.0

Key = Segment | Cue


@dataclass(slots=True)
class Run:
    """One signal, and its unbroken repeats."""

    began: float
    latest: float
    # A repeat within this many seconds of the latest belongs to this run.
    window: float
    # This counts the runs of this signal that came with no break between them.
    streak: int = 1
    # This is the time in seconds since the previous run of this signal began.
    period: float = 0
    # This counts the runs of this signal that came at even intervals.
    even: int = 1
    repeats: int = 0
    is_stuck: bool = False
    is_held_over: bool = False  # it was stuck before an outage


class HitFilter:
    def __init__(self, settings: Settings, stuck: Iterable[Segment] = ()) -> None:
        """`stuck` are the beds that were held down when the daemon last stopped."""
        self._window = settings.repeat_ms / 1000
        self._pause = settings.pause_ms / 1000 if self._window else 0
        self._settle_seconds = settings.settle_seconds
        self._people_throw = bool(self._window and settings.takeout_seconds)
        self._runs: dict[Key, Run] = {}
        self._last_bed: Segment | None = None
        self._jammed_until = -math.inf
        self._held_over = list(stuck)
        self.disconnected(-math.inf)

    def connected(self, now: float) -> None:
        if self._settle_seconds:
            self._quiet_until = now + self._settle_seconds
        while self._held_over:
            # Some boards only begin to report hits after `settle_seconds`.
            awake = now + self._settle_seconds + STILL_STUCK_SECONDS
            window = max(self._window, BREAK_SECONDS)
            self._runs[self._held_over.pop()] = Run(
                now, awake, window, is_stuck=True, is_held_over=True
            )

    def disconnected(self, now: float) -> None:
        self._held_over = self.stuck(now)
        # A board may speak before its transport has finished connecting.
        self._quiet_until = math.inf if self._settle_seconds else -math.inf

    def reason_to_ignore(self, key: Key, now: float, hand: int = 3) -> IgnoreReason | None:
        if _is_bed(key):
            self._last_bed, self._jammed_until = key, -math.inf
        # Each bed has its own timer, as real darts still land between a stuck one's repeats.
        run = self._runs.get(key)
        if run and self._goes_on(run, now):
            if run.is_held_over:
                # How often it repeats is not known until it has done so twice.
                period = now - run.latest if run.repeats else SLOWEST_REPEAT_SECONDS
                run.window = max(self._window, BREAK_SECONDS, 1.5 * period)
                run.is_held_over = not run.repeats
            run.latest = now
            run.repeats += 1
            run.is_stuck |= run.repeats > 1 and now - run.began >= STUCK_AFTER_SECONDS
            return "stuck" if run.is_stuck else "repeat"
        self._runs[key] = new = Run(now, now, self._window)
        if key is Cue.BUTTON:
            for _, each in self._beds():
                each.even = 0
        elif run and self._people_throw and _is_bed(key):
            new.period = now - run.began
            new.streak += run.streak if now - run.latest < BREAK_SECONDS else 0
            if run.even and new.period <= SLOWEST_REPEAT_SECONDS:
                is_even = math.isclose(new.period, run.period, rel_tol=EVEN_WITHIN)
                # Quick hits are judged by `streak` alone, as a finger taps evenly too.
                new.even = run.even + 1 if is_even and new.period >= BREAK_SECONDS else 2
            least = min(hand, LARGEST_HAND) + 2
            if new.streak >= max(least, UNBROKEN_HITS) or new.even >= max(least, EVEN_HITS):
                new.window, new.is_stuck = max(BREAK_SECONDS, 1.5 * new.period), True
                return "stuck"
        return "startup" if now < self._quiet_until else None

    def jammed(self, now: float) -> None:
        self._jammed_until = now + JAM_SECONDS

    def repeats(self, key: Key) -> int:
        return self._runs[key].repeats

    def stuck(self, now: float) -> list[Segment]:
        """Return the beds that are held down, or in an outage those that were when it began."""
        return self._held_over.copy() or [
            bed
            for bed, run in self._beds()
            if (run.is_stuck and self._goes_on(run, now))
            or (bed is self._last_bed and now < self._jammed_until)
        ]

    def chattering(self) -> list[Segment]:
        """Return the beds that echo too much. Each stays listed until it gives a clean hit."""
        return [
            bed
            for bed, run in self._beds()
            if run.repeats >= CHATTERING_ECHOES and not run.is_stuck
        ]

    def _beds(self) -> list[tuple[Segment, Run]]:
        return [(key, run) for key, run in self._runs.items() if _is_bed(key)]

    def _goes_on(self, run: Run, now: float) -> bool:
        late = now - run.latest - run.window
        if late < 0 or not self._pause:
            return late < 0
        # The firmware pauses after each signal, so signals in between can delay this repeat.
        between = sum(
            other.latest > run.latest and bool(run.repeats or other.repeats)
            for other in self._runs.values()
        )
        return late < between * self._pause


def _is_bed(key: Key) -> TypeGuard[Segment]:
    return isinstance(key, Segment) and key is not MISS
