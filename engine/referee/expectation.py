"""The terms in which a hypothesis says what has been thrown, and what may happen next."""

from enum import Enum, auto
from typing import NamedTuple

from boardd.engine.match.judgements import Reading
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.assumptions import Gap
from boardd.engine.referee.habits import Curve, Habits
from boardd.engine.referee.position import Position
from boardd.protocol.segments import MISS, Segment

MOST_RATE = 0.8


class Deed(Enum):
    """What somebody did to make a signal."""

    THROW = auto()
    FIRST_THROW = auto()  # the first seen dart of another hand
    PULL = auto()
    PRESS = auto()
    PASS = auto()  # a press after a whole hand that went unseen
    HAND_OVER = auto()  # a press between alternating darts, which only says "I have thrown"


THROWS = Deed.THROW, Deed.FIRST_THROW


class Hand(NamedTuple):
    """The darts that were thrown last, and the visit to the board that follows them."""

    player: str = ""
    # These beds hold a dart, and no pull has pressed them yet.
    beds: tuple[Segment, ...] = ()
    seen: int = 0
    unseen: int = 0
    left: int = 0  # still to be thrown
    pulls: int = 0
    presses: int = 0
    # This many of the pulls came before the first press.
    spare: int = 0  # darts that a bust or a win has left in hand
    early_pulls: int = 0
    # This many of the pulls pressed a bed that holds no dart.
    strays: int = 0
    # The button was pressed after the latest dart, or for it.
    is_answered: bool = False
    # Somebody has pressed it after their own dart of this hand.
    has_handed_over: bool = False
    # A long gap between two of these darts is taken to hide an unseen one.
    has_guess: bool = False

    @property
    def is_visited(self) -> bool:
        return bool(self.pulls or self.presses)

    @property
    def is_short(self) -> bool:
        """A dart went unseen, of a kind that the press at the board would stand for."""
        return self.unseen > 0 and not self.has_guess


class Expectation(NamedTuple):
    """One thing that may happen next."""

    deed: Deed
    reading: Reading
    # This is the prior chance, before the signal's time and bed are known.
    chance: float
    curve: Curve
    # This is the kind of gap that is learned from the signal's time, if any.
    gap: Gap | None = None
    # Unseen darts took this many seconds of the gap.
    extra: float = 0
    # This many darts of the same hand went unseen just before the signal.
    unseen: int = 0
    # For a throw, this is the game's first target.
    target: Segment | None = None
    at_target: float = 0  # how often the thrower follows the game's advice


def aim_of(thrower: Position, habits: Habits) -> tuple[Segment | None, float]:
    """Return the game's first target, and how often the thrower aims there."""
    if thrower.target in (None, MISS):
        return None, 0
    return thrower.target, min(MOST_RATE, habits.mean(assume.AT_THE_TARGET, thrower.player))
