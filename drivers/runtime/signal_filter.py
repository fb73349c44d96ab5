"""Decides which of a board's signals reach the referee. The daemon and `playback` both use it."""

from collections.abc import Iterable
from typing import NamedTuple

from boardd.drivers.runtime.flood_guard import ECHO_REASONS, FloodGuard
from boardd.drivers.runtime.hit_filter import HitFilter
from boardd.drivers.settings import Settings
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State

# A tip left wedged overnight must not fill the disk. Its warning stays up in the status.
REPEATS_REPORTED = 20
# A family with a longer `repeat_ms` repeats a button that is only being held.
LONGEST_ECHO_MS = 400


class Filtered(NamedTuple):
    reason: IgnoreReason | None  # why it must not count, if it must not
    is_admitted: bool  # false while the board fires at random
    is_passed_on: bool


class SignalFilter:
    def __init__(self, settings: Settings, stuck: Iterable[Segment] = ()) -> None:
        self.hits = HitFilter(settings, stuck)
        self.guard = FloodGuard(settings)
        # Quick presses look like echoes, and the referee counts them to take a dart back.
        self._passes_quick_presses = settings.repeat_ms <= LONGEST_ECHO_MS

    def take(self, signal: Hit | Cue, now: float, state: State) -> Filtered:
        key = signal.segment if isinstance(signal, Hit) else signal
        reason = self.hits.reason_to_ignore(key, now, state.options.get("darts_in_hand", 3))
        is_admitted = self.guard.admits(key, reason, now, state.game_id)
        if not reason or not is_admitted:
            is_passed_on = is_admitted
        elif self.hits.repeats(key) > REPEATS_REPORTED:
            is_passed_on = False
        elif isinstance(signal, Hit):
            is_passed_on = reason not in ECHO_REASONS or self.guard.admits_echo()
        else:
            is_passed_on = (
                self._passes_quick_presses and signal is Cue.BUTTON and reason != "startup"
            )
        return Filtered(reason, is_admitted, is_passed_on)
