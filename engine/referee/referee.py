"""Tells darts being thrown from darts being pulled, which a soft-tip board cannot.

Times are seconds on any clock that never jumps.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from boardd.engine.session.entries import Button, Entry, Ignore, TakeBack
from boardd.engine.session.session import Session
from boardd.protocol.commands import Dart, Next, Repair, Undo
from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import Phase

HOLD_PER_IGNORED_HIT = 2.0
LONGEST_HOLD = 12.0
# People press the button first and pull second.
HOLD_AFTER_BUTTON = 2.0
# A button this soon after a change of turn belongs to that change.
SAME_CHANGE = 2.0
# A button this soon after a turn's first hit shows that the hit was a slow pull.
SLOW_PULL = 3.0


class TakeoutSettings(NamedTuple):
    """How darts are pulled at one board."""

    takeout_seconds: float
    waits_for_button: bool


class Referee:
    def __init__(self, session: Session, habits: TakeoutSettings) -> None:
        self._session = session
        self.habits = habits
        self._phase: Phase = session.phase
        self._hold_began = self._hold_ends = self._changed_at = -math.inf
        self._doubted_since = -math.inf
        self._doubted_hits = 0
        self._last_ruled: Dart | None = None
        # Each referee's own, as it knows its darts by identity.
        self._dart_at = lru_cache(maxsize=len(SEGMENTS))(Dart)

    def take_over(self, now: float) -> None:
        """After a restart, somebody may be pulling darts at this moment."""
        if self._phase == "takeout":
            self._hold(now, self.habits.takeout_seconds)

    def rule(self, signal: Hit | Cue, now: float, is_empty: bool = False) -> Entry | None:
        """The entry that a signal amounts to, if any. An empty board has no darts to pull."""
        if isinstance(signal, Cue):
            return self._rule_on_cue(signal, now)
        if reason := self._reason_to_ignore(now, is_empty):
            return Ignore.of(signal, reason)
        self._last_ruled = self._dart_at(segment=signal.segment, x=signal.x, y=signal.y)
        return self._last_ruled

    def note(self, entry: Entry, now: float) -> None:
        """Follow an entry that the table has taken, from the board or from a command."""
        if isinstance(entry, Ignore) or not self.habits.takeout_seconds:
            return
        before, self._phase = self._phase, self._session.phase
        if entry is not self._last_ruled:
            self._doubted_since = -math.inf
        elif before != "throwing" and now - self._doubted_since > SLOW_PULL:
            self._doubted_since, self._doubted_hits = now, 1
        else:
            self._doubted_hits += 1

        if isinstance(entry, Repair) and self._phase == before:
            return
        pressed = isinstance(entry, Button | TakeBack | Next)
        self._changed_at = now if pressed else -math.inf
        # A game that takes a re-throw while it waits for a decision has darts to pull too.
        pulling = self._phase == "takeout" or (self._phase, before) == ("deciding", "throwing")
        if pulling and not isinstance(entry, Undo):
            self._hold(now, self.habits.takeout_seconds)
        else:
            self._hold(now, HOLD_AFTER_BUTTON if pressed else 0)

    def overhear(self) -> None:
        """The table has taken an entry from another board."""
        self._phase, self._doubted_since = self._session.phase, -math.inf

    def _reason_to_ignore(self, now: float, is_empty: bool) -> IgnoreReason | None:
        phase = self._session.phase
        if phase in ("idle", "finished"):
            return "no_game"
        if phase == "deciding" and not self._session.in_hand().match.game.takes_dart():
            return "deciding"
        if now < self._hold_ends:
            latest = self._hold_began + max(LONGEST_HOLD, self.habits.takeout_seconds)
            self._hold_ends = min(self._hold_ends + HOLD_PER_IGNORED_HIT, latest)
            return "takeout"
        is_waiting = phase == "takeout" and self.habits.waits_for_button and not is_empty
        return "takeout" if is_waiting else None

    def _rule_on_cue(self, cue: Cue, now: float) -> Entry | None:
        if cue is Cue.UNDO:
            return Undo() if self._session.sheet else None
        if now - self._doubted_since <= SLOW_PULL:
            return TakeBack(hits=self._doubted_hits)
        phase = self._session.phase
        if phase in ("idle", "finished") or now - self._changed_at < SAME_CHANGE:
            return None
        if phase == "throwing" and now < self._hold_ends:
            # Pressed, pulled, and pressed again: still the same visit to the board.
            self._hold(now, HOLD_AFTER_BUTTON)
            return None
        if cue is Cue.TAKEOUT and phase != "takeout":
            game = self._session.in_hand().match.game
            if phase == "deciding" or not game.darts_in_board or game.button == "one_miss":
                return None
        return Button()

    def _hold(self, now: float, seconds: float) -> None:
        self._hold_began, self._hold_ends = now, now + seconds
