"""A row of quick presses takes back the last dart, so a board's one button can mend a mistake."""

import math

from boardd.engine.referee.assumptions import (
    TAKE_BACK_GAPS,
    TAKE_BACK_IDLE_PRESSES,
    TAKE_BACK_PRESSES,
)


class PressRow:
    """The presses since the last pause or hit."""

    def __init__(self) -> None:
        self.since = 0  # the event at which it began
        self._latest = -math.inf
        self._presses = self._useful = 0
        self._has_fired = False

    @property
    def is_spent(self) -> bool:
        """Say whether this row has already taken a dart back, so that more presses do nothing."""
        return self._has_fired

    def press(self, now: float, seq: int) -> bool:
        """Count a press, and return true if it is the one that asks for the dart back."""
        echo, pause = TAKE_BACK_GAPS
        gap, self._latest = now - self._latest, now
        if gap < echo:
            return False
        if gap > pause:
            self.since, self._presses, self._useful, self._has_fired = seq, 0, 0, False
        self._presses += 1
        if (
            self._has_fired
            or self._presses < TAKE_BACK_PRESSES
            or self._presses - self._useful < TAKE_BACK_IDLE_PRESSES
        ):
            return False
        self._has_fired = True
        return True

    def note_useful(self) -> None:
        """Note that the latest press changed the game, such as by entering one miss."""
        self._useful += 1

    def end(self) -> None:
        self._latest = -math.inf
