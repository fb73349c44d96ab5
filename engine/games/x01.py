"""301, 501 and their kin."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import Field

from boardd.engine.analysis.checkout_tries import CheckoutChance
from boardd.engine.analysis.handicaps import even_starts
from boardd.engine.analysis.ratings import Discipline
from boardd.engine.game import Game, Standing
from boardd.engine.match.sides import Side
from boardd.engine.options import Bull, RoundOptions
from boardd.engine.scoring.awards import for_points
from boardd.engine.scoring.beds import BEDS, Meaning, zones_by
from boardd.engine.scoring.checkout import HIGHEST_DART, Gate, Outcome, Scoring, checkout
from boardd.engine.scoring.stats import point_averages
from boardd.engine.words import for_worth
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, is_none
from boardd.protocol.segments import DB, DOUBLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

GATES = {"double": "a double", "master": "a double or a treble"}
# From this score up, no dart can finish or bust.
OUT_OF_REACH = HIGHEST_DART + 2


class X01Options(RoundOptions):
    start: Annotated[int, Field(ge=1, le=10_000_000), AS_NUMBER] = Field(
        501, description="The score that everyone counts down from."
    )
    way_in: Annotated[Gate, AS_KEYWORD] = Field(
        "straight",
        alias="in",
        description="The dart that you must hit before anything scores.",
        json_schema_extra={
            "help": {
                "straight": "Every dart scores from the start.",
                "double": "Nothing scores until you hit a double or the bull.",
                "master": "Nothing scores until you hit a double, a treble or the bull.",
            }
        },
    )
    way_out: Annotated[Gate, AS_KEYWORD] = Field(
        "straight",
        alias="out",
        description="The dart with which you must reach zero.",
        json_schema_extra={
            "help": {
                "straight": "Any dart can finish.",
                "double": "The last dart must be a double or the bull.",
                "master": "The last dart must be a double, a treble or the bull.",
            }
        },
    )
    bull: Bull = "fat"
    freeze: bool = Field(
        False,
        description="For two teams of two, with a score each. Going out loses if your partner has "
        "more left than both opponents together.",
    )

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.way_in, self.way_out, self.bull == "fat")

    @property
    def scores_per_side(self) -> int:
        """A team shares one score and its handicap, except under the freeze rule."""
        return 2 if self.freeze else 1


class X01Side(Detail):
    opened: bool = Field(description="It has met the `in` rule.")
    remaining: list[int] | None = Field(
        exclude_if=is_none, description="With `freeze`, each player's own score."
    )
    frozen: list[bool] | None = Field(
        exclude_if=is_none, description="With `freeze`, who would lose by going out now."
    )


class X01(Game[X01Options]):
    """Count down to exactly zero.

    Each dart comes off your score. Going below zero is a bust, and the turn is lost. With double
    out, the last dart must be a double or the inner bull; master out also takes a treble.
    """

    presets: ClassVar = {
        "301": {"start": 301},
        "501": {},
        "701 master out": {"start": 701, "out": "master"},
        "501 double out": {"out": "double", "bull": "split"},
        "German e-dart": {"out": "double", "bull": "split", "legs": 2, "cork_decider": True},
    }
    options_model = X01Options
    side_detail_model = X01Side
    handicap = "Points off the start. Partners add theirs up, except under the freeze rule."

    def set_up(self) -> None:
        options = self.options
        self.scoring = options.scoring
        if options.freeze and [len(side.players) for side in self.sides] != [2, 2]:
            message = "the freeze rule is for two teams of two"
            raise Refusal(message, "invalid", field="options.freeze")
        self.starts = [self._starts_of(side) for side in self.sides]
        self.remaining = [list(starts) for starts in self.starts]

    def add_side(self, side: int) -> None:
        self.starts.append(self._starts_of(self.sides[side]))
        self.remaining.append(list(self.starts[side]))

    def why_partners_must_stay(self) -> str | None:
        return "the freeze rule needs both partners' scores" if self.options.freeze else None

    def _starts_of(self, side: Side) -> list[int]:
        options, starts = self.options, []
        own = zip(side.players, side.handicaps, strict=True)
        for name, handicap in own if options.freeze else [(side.name, side.handicap)]:
            start = options.start - handicap
            if start <= HIGHEST_DART and not checkout(self.scoring, start, 3, False):
                whose, field = (f"{name}'s", "players") if handicap else ("a", "options.start")
                message = f"{whose} start of {start} cannot be finished with these in and out rules"
                raise Refusal(message, "invalid", field=field)
            starts.append(start)
        return starts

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
            self.bust()
        else:
            self._set_left(before - points)
            self.credit(points=points)
            if outcome == "finishes":
                self._go_out()
            else:
                self.recap_dart(f"{for_worth(segment, points)}, leaving {self._left}")

    def _cause_of_bust(self, left: int, points: int) -> str:
        if points > left:
            return f"{points} is more than {left}"
        if points < left:
            return "1 cannot be finished"
        return f"the last dart must be {GATES[self.scoring.way_out]}"

    def _go_out(self) -> None:
        side = self.turn.side
        if self._is_frozen(side, self._score_index):
            self.recap_dart(" and went out while frozen, which loses")
            self.finish(winner=1 - side)
        else:
            self.recap_dart(" and went out")
            self.finish(winner=side)

    def _is_frozen(self, side: int, player: int) -> bool:
        """Going out loses while the partner has more left than both opponents together."""
        return self.options.freeze and self.remaining[side][1 - player] > self.score(1 - side)

    def round_order(self) -> list[int]:
        return super().round_order() * self.options.scores_per_side

    def score(self, side: int) -> int:
        return sum(self.remaining[side])

    def standing(self, side: int) -> Standing:
        return (-self.score(side),)

    def side_detail(self, side: int) -> X01Side:
        scores, freeze = self.remaining[side], self.options.freeze
        return X01Side(
            opened=self.options.way_in == "straight" or scores != self.starts[side],
            remaining=scores if freeze else None,
            frozen=[self._is_frozen(side, player) for player in (0, 1)] if freeze else None,
        )

    def awards(self) -> list[str]:
        return for_points(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return point_averages(tally)

    def reached_80_percent(self) -> bool:
        scores = zip(chain(*self.remaining), chain(*self.starts), strict=True)
        return any(5 * left <= start for left, start in scores)

    def checkout_chance(self) -> CheckoutChance | None:
        if self._is_frozen(self.turn.side, self._score_index):
            return None
        return CheckoutChance(self.scoring, self._left, self.turn.darts_left, self._opened)

    def went_out(self) -> bool:
        return not self._left

    def discipline(self) -> Discipline:
        return "bull" if self.scoring.fat_bull else "treble"

    @classmethod
    def even_handicaps(cls, ratings: Sequence[float], options: X01Options) -> list[int]:
        starts = even_starts(ratings, options.start, options.scoring)
        return [options.start - start for start in starts]

    @classmethod
    def has_own_handicaps(cls, options: X01Options) -> bool:
        return options.freeze

    @classmethod
    def title_for(cls, options: X01Options) -> str:
        return str(options.start)

    def prompt(self) -> str:
        side, player, left = self.turn.side, self.turn.player, self._left
        in_reach = bool(self._route())
        if in_reach and self._is_frozen(side, self._score_index):
            partner, limit = self.sides[side].players[1 - self._score_index], self.score(1 - side)
            return f"{player}, you are frozen, so do not go out until {partner} is down to {limit}."
        if not self._opened:
            gate = GATES[self.scoring.way_in]
            if in_reach:
                return f"{player}, you require {left}, starting with {gate}."
            return f"{player}, hit {gate} to start scoring."
        if in_reach:
            return f"{player}, you require {left}."
        if left <= HIGHEST_DART * self.darts_per_turn:
            return f"{player}, set up a finish from {left}."
        return f"{player}, score all you can from {left}."

    def zones(self) -> list[Zone] | None:
        left, opened = self._left, self._opened
        if opened and left >= OUT_OF_REACH:
            return None
        is_frozen = self._is_frozen(self.turn.side, self._score_index)
        return _zones(self.scoring, min(left, OUT_OF_REACH), opened, is_frozen)

    def hint(self) -> list[Segment] | None:
        return None if self._is_frozen(self.turn.side, self._score_index) else self._route()

    def _route(self) -> list[Segment] | None:
        return checkout(self.scoring, self._left, self.turn.darts_left, self._opened)

    def targets(self) -> list[Target]:
        """With too few darts to finish, begin the route that a whole turn would take."""
        scoring, whole_turn = self.scoring, self.darts_per_turn
        if route := self._route() or checkout(scoring, self._left, whole_turn, self._opened):
            if len(route) > 1:
                return [Target(segment=route[0], purpose="set_up")]
            frozen = self._is_frozen(self.turn.side, self._score_index)
            return [] if frozen else [Target(segment=route[0], purpose="finish")]
        best = DB if self.scoring.fat_bull else TRIPLE[20] if self._opened else DOUBLE[20]
        return [Target(segment=best, purpose="score" if self._opened else "open")]

    @property
    def _score_index(self) -> int:
        """The thrower plays on this one of the side's scores."""
        players = self.sides[self.turn.side].players
        return players.index(self.turn.player) if self.options.freeze else 0

    @property
    def _left(self) -> int:
        return self.remaining[self.turn.side][self._score_index]

    def _set_left(self, left: int) -> None:
        self.remaining[self.turn.side][self._score_index] = left

    @property
    def _opened(self) -> bool:
        if self.options.way_in == "straight":
            return True
        return self._left < self.starts[self.turn.side][self._score_index]


@cache
def _zones(scoring: Scoring, left: int, opened: bool, is_frozen: bool) -> list[Zone]:
    meanings: dict[Outcome, Meaning] = {
        "scores": ("gain", "Scores" if opened else "Starts scoring"),
        "finishes": ("harm", "Loses") if is_frozen else ("gain", "Finish"),
        "busts": ("harm", "Bust"),
    }
    outcomes = {bed: scoring.outcome(bed, left, opened) for bed in BEDS}
    # Screens give the first zone the strongest colour.
    finishes_first = sorted(BEDS, key=lambda bed: outcomes[bed] != "finishes")
    return zones_by(lambda bed: meanings.get(outcomes[bed]), finishes_first)
