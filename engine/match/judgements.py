"""What a match remembers of a board's signals, besides the moves that they made."""

from enum import Enum
from typing import NamedTuple

from boardd.protocol.events import IgnoreReason
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit


class Reading(Enum):
    """What a hit or a press does to the game."""

    IGNORED = "ignored", False, False
    COUNTS = "counts", False, True
    # In the next two, the signal also shows that the darts left in hand were unseen misses.
    ENDS_HAND = "ends_hand", True, False
    OPENS_HAND = "opens_hand", True, True
    # Where the sides alternate dart by dart, the dart before this one was an unseen miss.
    FOLLOWS_MISS = "follows_miss", False, True

    def __init__(self, word: str, ends_hand: bool, counts: bool) -> None:
        self.word = word
        self.ends_hand = ends_hand
        self.counts = counts

    # Enum's own hash is Python code, and the referee hashes readings by the hundred.
    __hash__ = object.__hash__


class Judgement(NamedTuple):
    """A signal, and the reading that the game now follows."""

    origin: int
    signal: Hit | Cue
    gap: float  # seconds since the board's signal before
    reading: Reading


class IgnoredHit(NamedTuple):
    """A hit that did not score, which `count` can score after all."""

    # This is the `seq` of the event at which it came, which places it among the moves.
    origin: int
    segment: Segment
    x: float | None
    y: float | None
    reason: IgnoreReason
    # In a journal of version 4, a press that followed closely could take a hit back.
    taken_back_by_button: bool = False
