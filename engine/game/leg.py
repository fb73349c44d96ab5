"""What every game knows about the leg that it is playing.

A side is a player or a team. Methods refer to a side by its index in `sides`.
"""

from collections import Counter
from random import Random
from typing import Generic, NamedTuple, Self, TypeVar

from boardd.engine.match.sides import Seat, Side
from boardd.engine.match.turn import Turn
from boardd.engine.options import InputOptions, Options
from boardd.protocol.events import Event
from boardd.protocol.state import Phase

OptionsT = TypeVar("OptionsT", bound=Options)


class Leg(NamedTuple):
    """The match gives this to each leg, to say where in the match it comes."""

    number: int  # It counts from 0, through all sets.
    rotation: int  # The first throw has moved on this many times.
    seed: int
    starter: int | None = None  # In the first leg, the option `first` says it.
    absent: tuple[str, ...] = ()  # These players have left, in this order.


class LegState(Generic[OptionsT]):
    """These are the attributes that a game's own methods read."""

    # The turn in play, or in `takeout` the one just thrown. There is none yet during `set_up`.
    turn: Turn
    # In `takeout`, this is who throws once the darts are pulled.
    upcoming: Seat
    # All the players of these sides have left. The side that went first comes first.
    absent_sides: tuple[int, ...] = ()

    def __init__(
        self, options: OptionsT, sides: tuple[Side, ...], leg: Leg, previous: Self | None
    ) -> None:
        self.options = options
        self.sides = sides
        self.leg = leg
        # Each side's counts, from which `stats` are worked out. They last the whole match.
        earlier = previous.tallies if previous else []
        self.tallies: list[Counter[str]] = earlier + [Counter() for _ in sides[len(earlier) :]]
        # A scorekeeper enters the results as actions, and no dart reaches the board.
        self.is_entered = isinstance(options, InputOptions) and options.input == "entered"
        # The match takes these after each move, and publishes them.
        self.events: list[Event] = []
        # A side has no rank until it is knocked out, it leaves or the leg ends.
        self.ranks: list[int | None] = [None] * len(sides)
        self.round = 1
        self.darts_in_board = 0
        self.phase: Phase = "throwing"
        # This sentence says what the last dart, action or round did. The rules may set it while
        # they handle a dart or an action; if they do not, it gets a plain one.
        self.recap: str | None = None
        self._draws = 0

    @property
    def starter(self) -> int:
        """This side has the leg's first throw, unless the game has a toss."""
        return (self.options.first or 0) if self.leg.starter is None else self.leg.starter

    def is_out(self, side: int) -> bool:
        """Return whether the side has stopped playing in this leg."""
        return self.ranks[side] is not None

    @property
    def sides_in(self) -> list[int]:
        """These sides are still playing in this leg."""
        return [side for side, place in enumerate(self.ranks) if place is None]

    @property
    def sides_present(self) -> list[int]:
        """These sides have not left the match, though they may be out of this leg."""
        return [side for side in range(len(self.sides)) if side not in self.absent_sides]

    def first_in_from(self, side: int) -> int:
        """Return this side if it is still playing, or else the next one that is."""
        return min(self.sides_in, key=lambda other: (other - side) % len(self.sides))

    def luck(self) -> Random:
        """Return a new random generator, which gives the same numbers when a match is replayed."""
        self._draws += 1
        return Random(f"{self.leg.seed}/{self.leg.number}/{self._draws}")
