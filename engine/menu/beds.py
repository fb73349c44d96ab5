"""Follows a board's hits, to know where darts may be and when somebody asks for the menu."""

from collections.abc import Sequence
from typing import NamedTuple

from boardd.engine.menu import assumptions as assume
from boardd.engine.menu.page import Choice
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import BULL

# Hitting these numbers in this order opens the menu on any board, with or without a button.
WAY_IN = 3, 2, 1
WAY_IN_WORDS = "3, 2, 1"
# Wherever the darts are, this many numbers are safe from a hand that pulls them, counting the bull.
SAFE_NUMBERS = len(CLOCKWISE) + 1 - assume.NUMBERS_WITH_DARTS - 2 * assume.DARTS_IN_HAND


class SeenHit(NamedTuple):
    number: int
    time: float
    # If a game was in play before this hit, it had this many steps to undo.
    changes: int | None


class WayIn(NamedTuple):
    changes: int | None  # those of its first hit
    is_by_hand: bool  # it was too quick for darts


class Beds:
    def __init__(self) -> None:
        self._hits: list[SeenHit] = []
        self._since_menu = 0  # only this many of the latest hits can be part of the way in

    @property
    def with_darts(self) -> list[int]:
        """These numbers may hold a dart."""
        latest = dict.fromkeys(hit.number for hit in reversed(self._hits))
        return [*latest][: assume.NUMBERS_WITH_DARTS]

    def note(self, hit: SeenHit) -> None:
        self._hits = [*self._hits[-assume.HITS_KEPT :], hit]
        self._since_menu += 1

    def way_in(self, number: int, now: float) -> WayIn | None:
        """Return how the way in was made, if a hit on this number would complete it."""
        if number != WAY_IN[-1]:
            return None
        *earlier, _ = numbers = [hit.number for hit in self._hits] + [number]
        if self._since_menu < 2 or tuple(numbers[-3:]) != WAY_IN:
            return None
        # Darts that were thrown at 1, 2 and 3 may well be pulled in the opposite order.
        before = tuple(earlier[-5:-2])
        if self._since_menu >= 5 and before != WAY_IN and {*before} == {*WAY_IN}:
            return None
        first, second = self._hits[-2:]
        gap = max(second.time - first.time, now - second.time)
        if gap > assume.THROWN_WAY_IN_SECONDS:
            return None
        return WayIn(first.changes, gap <= assume.PRESSED_WAY_IN_SECONDS)

    def note_way_in(self, is_by_hand: bool) -> None:
        """A hand leaves no dart behind."""
        self._since_menu = 0
        if is_by_hand:
            del self._hits[-len(WAY_IN) :]

    def note_menu_closed(self) -> None:
        self._since_menu = 0

    def place(self, choices: Sequence[Choice], now: float) -> dict[int, Choice]:
        """Give each choice its usual number, or another if pulling a dart might press that one."""
        latest = self._hits[-assume.DARTS_IN_HAND :]
        fresh = {hit.number for hit in latest if now - hit.time < assume.PULLED_SECONDS}
        risky = {*self.with_darts, *(each for number in fresh for each in beside(number))}
        taken = {*risky, *(each.number for each in choices)}
        places = {}
        for choice in choices:
            number = choice.number
            if number in risky:
                spare = (number + 9) % 20 + 1, *range(10, 21), *range(1, 10), BULL
                number = next(n for n in spare if n not in taken)
                taken.add(number)
            places[number] = choice
        return places


def beside(number: int) -> list[int]:
    if number not in CLOCKWISE:
        return []
    place = CLOCKWISE.index(number)
    return [CLOCKWISE[place - 1], CLOCKWISE[(place + 1) % len(CLOCKWISE)]]
