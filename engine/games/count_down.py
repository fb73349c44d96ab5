"""What X01 and 121 share: a score that comes down to exactly zero, with busts."""

from abc import abstractmethod
from functools import cache
from typing import Annotated

from pydantic import Field

from boardd.engine.analysis.checkout_tries import CheckoutChance
from boardd.engine.analysis.ratings import Discipline
from boardd.engine.game import Game
from boardd.engine.game.leg import OptionsT
from boardd.engine.scoring.beds import BEDS, Meaning, zones_by
from boardd.engine.scoring.checkout import HIGHEST_DART, Gate, Outcome, Scoring, checkout
from boardd.engine.words import for_worth
from boardd.protocol.models import AS_KEYWORD
from boardd.protocol.segments import DB, DOUBLE, TRIPLE, Segment
from boardd.protocol.state import Target, Zone

GATES = {"double": "a double", "master": "a double or a treble"}
# From this score up, no dart can finish or bust.
OUT_OF_REACH = HIGHEST_DART + 2

WayOut = Annotated[
    Gate,
    Field(
        description="The dart with which you must reach zero.",
        json_schema_extra={
            "help": {
                "straight": "Any dart can finish.",
                "double": "The last dart must be a double or the bull.",
                "master": "The last dart must be a double, a treble or the bull.",
            }
        },
    ),
    AS_KEYWORD,
]


class CountDown(Game[OptionsT]):
    """A subclass sets `scoring`, keeps what each thrower has left, and says what a finish does."""

    scoring: Scoring

    @property
    @abstractmethod
    def _left(self) -> int:
        """The thrower has this much left."""

    @abstractmethod
    def _set_left(self, left: int) -> None: ...

    @abstractmethod
    def _go_out(self) -> None:
        """The thrower has just reached zero."""

    @property
    def _opened(self) -> bool:
        """The thrower has met the `in` rule."""
        return True

    @property
    def _finish_loses(self) -> bool:
        return False

    def throw(self, segment: Segment) -> None:
        scoring, before = self.scoring, self._left
        points = scoring.value(segment)
        outcome = scoring.outcome(segment, before, self._opened)
        if outcome == "not_in":
            self.recap_dart(f", but nothing scores before {GATES[scoring.way_in]}")
        elif outcome == "busts":
            self._set_left(before + int(self.turn.total))
            cause = self._cause_of_bust(before, points)
            self.recap_dart(f" and bust, as {cause}, and is back on {self._left}")
            self._go_bust()
        else:
            self._set_left(before - points)
            self.credit(points=points)
            if outcome == "finishes":
                self._go_out()
            else:
                self.recap_dart(f"{for_worth(segment, points)}, leaving {self._left}")

    def _go_bust(self) -> None:
        self.bust()

    def _cause_of_bust(self, left: int, points: int) -> str:
        if points > left:
            return f"{points} is more than {left}"
        if points < left:
            return "1 cannot be finished"
        return f"the last dart must be {GATES[self.scoring.way_out]}"

    def checkout_chance(self) -> CheckoutChance | None:
        if self._finish_loses:
            return None
        return CheckoutChance(self.scoring, self._left, self.turn.darts_left, self._opened)

    def discipline(self) -> Discipline:
        return "bull" if self.scoring.fat_bull else "treble"

    def zones(self) -> list[Zone] | None:
        left, opened = self._left, self._opened
        if opened and left >= OUT_OF_REACH:
            return None
        return _zones(self.scoring, min(left, OUT_OF_REACH), opened, self._finish_loses)

    def hint(self) -> list[Segment] | None:
        return None if self._finish_loses else self._route()

    def _route(self) -> list[Segment] | None:
        return checkout(self.scoring, self._left, self.turn.darts_left, self._opened)

    def targets(self) -> list[Target]:
        """With too few darts to finish, begin the route that a whole turn would take."""
        scoring, whole_turn = self.scoring, self.darts_per_turn
        if route := self._route() or checkout(scoring, self._left, whole_turn, self._opened):
            if len(route) > 1:
                return [Target(segment=route[0], purpose="set_up")]
            return [] if self._finish_loses else [Target(segment=route[0], purpose="finish")]
        best = DB if self.scoring.fat_bull else TRIPLE[20] if self._opened else DOUBLE[20]
        return [Target(segment=best, purpose="score" if self._opened else "open")]


@cache
def _zones(scoring: Scoring, left: int, opened: bool, finish_loses: bool) -> list[Zone]:
    meanings: dict[Outcome, Meaning] = {
        "scores": ("gain", "Scores" if opened else "Starts scoring"),
        "finishes": ("harm", "Loses") if finish_loses else ("gain", "Finish"),
        "busts": ("harm", "Bust"),
    }
    outcomes = {bed: scoring.outcome(bed, left, opened) for bed in BEDS}
    # Screens give the first zone the strongest colour.
    finishes_first = sorted(BEDS, key=lambda bed: outcomes[bed] != "finishes")
    return zones_by(lambda bed: meanings.get(outcomes[bed]), finishes_first)
