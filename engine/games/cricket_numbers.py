"""The numbers that a leg of Cricket is played on, and what the players know of them."""

from collections.abc import Callable
from random import Random
from typing import Literal

from boardd.protocol.segments import BULL

Kind = Literal["usual", "tactics", "random", "hidden"]

EVERY_NUMBER = tuple(range(20, 0, -1))
FIXED = {"usual": (*range(20, 14, -1), BULL), "tactics": (*range(20, 9, -1), BULL)}
DRAWN = 6
# A number below 0 stands for one that is still hidden. The first to be found replaces the first.
STAND_INS = tuple(range(-DRAWN, 0))
LABELS = {BULL: "B", **{n: str(n) for n in EVERY_NUMBER}, **{n: f"?{-n}" for n in STAND_INS}}


class Numbers:
    """Only `try_number` reads the hidden numbers, so nothing else can give one away."""

    def __init__(self, kind: Kind, luck: Callable[[], Random]) -> None:
        self._hidden: tuple[int, ...] = ()
        # These have not been hit, and so may be hidden ones. There are none once all are found.
        self.untried: tuple[int, ...] = ()
        # These are the scoreboard's rows, from the top.
        self.rows: tuple[int, ...]
        if kind == "hidden":
            self._hidden, self.untried, self.rows = _draw(luck()), EVERY_NUMBER, (*STAND_INS, BULL)
        else:
            self.rows = FIXED.get(kind) or (*_draw(luck()), BULL)

    @property
    def stand_ins(self) -> list[int]:
        return [number for number in self.rows if number < 0]

    def try_number(self, number: int) -> int | None:
        """Note a hit on an untried number. If it was hidden, return the stand-in it replaces."""
        self.untried = tuple(each for each in self.untried if each != number)
        if number not in self._hidden:
            return None
        replaced, *others = self.stand_ins
        found = [each for each in self.rows if each in EVERY_NUMBER]
        self.rows = (*sorted([*found, number], reverse=True), *others, BULL)
        if not others:
            self.untried = ()
        return replaced


def count_of(kind: Kind) -> int:
    """Return how many numbers there are to close, with the bull."""
    return len(FIXED[kind]) if kind in FIXED else DRAWN + 1


def _draw(luck: Random) -> tuple[int, ...]:
    """Unlike `sample`, `random` is promised to give the same in every version of Python."""
    shuffled = sorted(EVERY_NUMBER, key=lambda _: luck.random())
    return tuple(sorted(shuffled[:DRAWN], reverse=True))
