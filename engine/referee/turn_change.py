"""Remembers when the turn was handed over, so that a second `next` or press skips nobody."""

import math

from boardd.engine.referee.assumptions import (
    DOUBLE_TAP_SECONDS,
    SAME_VISIT_SECONDS,
    SAME_VISIT_SECONDS_IF_TAPPED,
)
from boardd.engine.session.session import Session
from boardd.protocol.commands import Next


class TurnChange:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._changed_at = self._pressed_at = self._started_at = -math.inf
        # Where the sides alternate dart by dart, a tap on Next is a miss from this time on. It is
        # None until the latest dart has had its own press or tap.
        self._tap_is_a_miss_at: float | None = None

    @property
    def _is_untouched(self) -> bool:
        """No dart of the hand that is due has been thrown yet."""
        sheet = self._session.sheet
        return bool(
            sheet and sheet.match.phase == "throwing" and not sheet.match.game.darts_in_board
        )

    def seconds_since(self, now: float) -> float | None:
        return (
            now - self._changed_at if self._changed_at > -math.inf and self._is_untouched else None
        )

    def note_dart(self) -> None:
        self._tap_is_a_miss_at = None

    def note_press(self, now: float, changes_game: bool) -> None:
        self._tap_is_a_miss_at = now + SAME_VISIT_SECONDS
        if self._is_untouched:
            self._pressed_at = now
            if changes_game:
                self._changed_at = now

    def note_command(self, now: float, is_next: bool, is_start: bool) -> None:
        self._tap_is_a_miss_at = now + DOUBLE_TAP_SECONDS if is_next else None
        self._pressed_at = -math.inf
        self._changed_at = now if is_next else -math.inf
        self._started_at = now if is_start else -math.inf

    def swallows(self, command: Next, now: float, guards_taps: bool) -> bool:
        """Say whether a `next` must do nothing. `guards_taps` is false without a referee."""
        sheet = self._session.sheet
        if not sheet or sheet.match.phase not in ("throwing", "deciding"):
            return False
        if sheet.match.game.turn.player in sheet.bots:
            return True
        if command.tapped and sheet.match.game.has_passed_without_a_pull:
            self._tap_is_a_miss_at = self._tap_is_a_miss_at or now + DOUBLE_TAP_SECONDS
            return now < self._tap_is_a_miss_at
        if not self._is_untouched:
            return False
        if not command.tapped:
            # Only one `next` belongs to a press, so a program's second one is obeyed.
            pressed_at, self._pressed_at = self._pressed_at, -math.inf
            return now - pressed_at < SAME_VISIT_SECONDS
        if not guards_taps and not sheet.bots:
            return False
        latest = max(self._changed_at, self._pressed_at, self._started_at)
        return now - latest < SAME_VISIT_SECONDS_IF_TAPPED
