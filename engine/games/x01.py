"""301, 501 and their kin."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import Field

from boardd.engine.analysis.handicaps import even_starts
from boardd.engine.game import Standing
from boardd.engine.games.count_down import GATES, CountDown, WayOut
from boardd.engine.match.sides import Side
from boardd.engine.options import Bull, RoundOptions
from boardd.engine.scoring.awards import for_points
from boardd.engine.scoring.checkout import HIGHEST_DART, Gate, Scoring, checkout
from boardd.engine.scoring.stats import point_averages
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, is_none
from boardd.protocol.state import Detail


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
    way_out: WayOut = Field("straight", alias="out")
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


class X01(CountDown[X01Options]):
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

    def _go_out(self) -> None:
        side = self.turn.side
        if self._finish_loses:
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

    def went_out(self) -> bool:
        return not self._left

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
        if in_reach and self._finish_loses:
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

    @property
    def _finish_loses(self) -> bool:
        return self.options.freeze and self._is_frozen(self.turn.side, self._score_index)
