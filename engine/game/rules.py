"""The methods in which a game states its rules, in the order in which they are called."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, Self

from boardd.engine.actions import Action
from boardd.engine.game.leg import LegState, OptionsT
from boardd.engine.game.ranking import Standing
from boardd.engine.options import Options, RoundOptions
from boardd.protocol.segments import Segment


class Rules(LegState[OptionsT], ABC):
    """By default the sides take turns of three darts, and the highest score is the best."""

    options_model: ClassVar[type[Options]] = Options
    actions: ClassVar[tuple[type[Action], ...]] = ()
    min_sides: ClassVar[int] = 1
    max_sides: ClassVar[int] = 8  # A game may raise this as far as the protocol's `MAX_SIDES`.
    darts_per_turn: ClassVar[int] = 3
    # With darts in hand, the board's button means that they all missed, that one did, or that the
    # thrower stops and leaves them unthrown.
    button: ClassVar[Literal["rest_missed", "one_miss", "stop"]] = "rest_missed"
    # If true, the match's places are those of its last leg, however many legs each side won.
    ranks_by_last_leg: ClassVar[bool] = False
    # Players can join in mid-leg. Defining `add_side` makes this true.
    takes_joiners: ClassVar[bool] = False
    # This many sides have joined during this leg.
    _late_sides = 0

    @abstractmethod
    def set_up(self) -> None:
        """Prepare a new leg, or raise `Refusal` if the options do not suit these sides."""

    def follow(self, previous: Self) -> None:
        """Carry something over from the previous leg. This is called after `set_up`."""

    def round_order(self) -> list[int]:
        """Return the sides in the order in which they throw in the coming round."""
        count, starter = len(self.sides) - self._late_sides, self.starter
        order = [(starter + place) % count for place in range(count)]
        return [*order, *range(count, len(self.sides))]

    def turn_begins(self) -> None:
        """Prepare for the turn that has just become `self.turn`."""

    def takes_dart(self) -> bool:
        """Return whether a dart may be thrown now."""
        return self.phase == "throwing"

    @abstractmethod
    def throw(self, segment: Segment) -> None:
        """Score a dart, which has already been added to `self.turn`."""

    def turn_thrown(self) -> None:
        """Move on after the turn's last dart, usually with `end_turn` or `decide`."""
        self.end_turn()

    def usual_choice(self) -> Action | None:
        """Return the action that the board's button takes in the `deciding` phase."""
        return None

    def round_thrown(self) -> None:
        """Close a round in which every side has had its turn. It may `finish` the leg."""
        if isinstance(self.options, RoundOptions) and self.round == self.options.round_limit:
            self.finish_after_last_round()

    @abstractmethod
    def score(self, side: int) -> float:
        """Return the number that scoreboards show for the side."""

    def standing(self, side: int) -> Standing:
        """Return what ranks the side when the leg ends. The highest standing comes first."""
        return (self.score(side),)

    def tie_break(self, winner: int) -> str:
        """Say how `standing` put the winner ahead of an equal score, as in "on marks"."""
        return "the tie-break"

    # The defaults above need these two, which `turns.py` provides.

    @abstractmethod
    def end_turn(self, to: int | None = None, pull: bool = True) -> None: ...

    @abstractmethod
    def finish_after_last_round(self) -> None: ...
