"""Notices a board that fires by itself, and holds its signals back so that they spare the disk.

Pace alone cannot tell a slow fault from a quick pair, so there are three tests: too fast, spread
too evenly, and too long. Times are seconds on any clock that never jumps.
"""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from boardd.drivers.runtime.hit_filter import Key
from boardd.drivers.settings import Settings
from boardd.protocol.events import IgnoreReason
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import NUMBERS, Segment

# Too fast. The quickest pair stays under 1.3 signals a second, and the burst lets somebody press
# every bed three times over.
SIGNALS_PER_SECOND = 2
BURST = 300

# Spread too evenly. Chance puts half of its hits in the doubles and trebles, which are at most 28%
# of a board's area. Players who do better are aiming, so that a hit is often beside the one before,
# as at most a quarter of chance's are.
HITS_COMPARED = 600
COMPARE_EVERY = 50
NARROW_SHARE = 0.43
NARROW_BEDS = 30
RELATED_SHARE = 0.3

# Too long. This is over five hours of a signal a second, in one game or without any.
SIGNALS_WITHOUT_REST = 20_000
REST_SECONDS = 4 * 3600

# The silence that ends a flood. It doubles with each relapse, which bounds a fault that comes and
# goes.
CALM_SECONDS = 60

# Up to this many darts can be stuck at once, and their repeats are no flood.
KEYS_REMEMBERED = 8
# Each echo that is reported is a write too. Later ones in the same game are only dropped.
ECHOES_REPORTED = 1000
ECHO_REASONS = ("repeat", "stuck")


class FloodGuard:
    def __init__(self, settings: Settings) -> None:
        # With every filter off, the source is a program whose every hit is meant.
        self._is_on = any((settings.repeat_ms, settings.settle_seconds, settings.takeout_seconds))
        self._recent_keys: deque[Key] = deque(maxlen=KEYS_REMEMBERED)
        self._latest = -math.inf
        self._backlog = 0.0  # signals beyond the allowed pace
        self._game_id: int | None = None
        self._forget_the_game()

    def admits(
        self, key: Key, reason: IgnoreReason | None, now: float, game_id: int | None
    ) -> bool:
        """Take note of a signal and the hit filter's verdict, and say whether to pass it on."""
        if not self._is_on:
            return True
        is_flooding = self.is_flooding(now, game_id)
        is_echo = reason in ECHO_REASONS and key in self._recent_keys
        if key in self._recent_keys:
            self._recent_keys.remove(key)
        self._recent_keys.append(key)
        if is_echo:
            return not is_flooding
        paid_off = (now - self._latest) * SIGNALS_PER_SECOND
        self._backlog = min(max(0, self._backlog - paid_off), BURST) + 1
        self._latest = now
        if not is_flooding:
            self._signals += 1
            self._is_flooding = (
                self._backlog > BURST
                or self._signals > SIGNALS_WITHOUT_REST
                or self._completes_a_random_spread(key)
            )
        return not self._is_flooding

    def admits_echo(self) -> bool:
        """Count an echo that is about to be reported, and say whether it still may be."""
        self._echoes += 1
        return self._echoes <= ECHOES_REPORTED

    def is_flooding(self, now: float, game_id: int | None) -> bool:
        """A flood ends with silence, or when a person starts or puts away a game."""
        silence = now - self._latest
        if game_id != self._game_id or silence >= REST_SECONDS:
            self._game_id = game_id
            self._forget_the_game()
        elif self._is_flooding and silence >= self._calm_seconds:
            self._calm_seconds *= 2
            self._forget_the_flood()
        return self._is_flooding

    def _completes_a_random_spread(self, key: Key) -> bool:
        if isinstance(key, Segment) and key.number in NUMBERS:
            self._hits.append(key)
        return (
            self._signals % COMPARE_EVERY == 0
            and len(self._hits) == HITS_COMPARED
            and looks_random(self._hits)
        )

    def _forget_the_game(self) -> None:
        self._calm_seconds = CALM_SECONDS
        self._echoes = 0
        self._forget_the_flood()

    def _forget_the_flood(self) -> None:
        self._is_flooding = False
        self._signals: int = 0
        self._hits: deque[Segment] = deque(maxlen=HITS_COMPARED)


def looks_random(hits: Sequence[Segment]) -> bool:
    """Say whether hits on the numbers are spread as contacts are, and not as darts are."""
    narrow = [bed for bed in hits if bed.multiplier > 1]
    return (
        len(narrow) >= NARROW_SHARE * len(hits)
        and len(set(narrow)) >= NARROW_BEDS
        and sum(_are_related(*pair) for pair in pairwise(hits)) <= RELATED_SHARE * len(hits)
    )


def _are_related(one: Segment, other: Segment) -> bool:
    """They are the same number, or neighbours on the board or in counting."""
    wedges_apart = (CLOCKWISE.index(one.number) - CLOCKWISE.index(other.number)) % len(CLOCKWISE)
    return wedges_apart in (1, len(CLOCKWISE) - 1) or abs(one.number - other.number) <= 1
