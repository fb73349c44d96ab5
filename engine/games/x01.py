"""301, 501 and their kin."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from boardd.engine.analysis.handicaps import even_starts
from boardd.engine.analysis.ratings import Discipline
from boardd.engine.game import Game, Standing
from boardd.engine.options import Bull, RoundOptions
from boardd.engine.scoring.awards import for_points
from boardd.engine.scoring.checkout import HIGHEST_DART, Gate, Scoring, checkout
from boardd.engine.scoring.stats import point_averages
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, is_none
from boardd.protocol.segments import DB, DOUBLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target


class X01Options(RoundOptions):
    start: Annotated[int, Field(ge=1, le=10_000_000), AS_NUMBER] = Field(
        501, description="The score to count down from."
    )
    way_in: Annotated[Gate, AS_KEYWORD] = Field(
        "straight", alias="in", description="The first dart to score; `master` is double or treble."
    )
    way_out: Annotated[Gate, AS_KEYWORD] = Field(
        "straight", alias="out", description="The last dart."
    )
    bull: Bull = "fat"
    freeze: bool = Field(False, description="League doubles with four scores and the freeze rule.")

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
    }
    options_model = X01Options
    side_detail_model = X01Side
    handicap = "Points off its start."

    def set_up(self) -> None:
        options = self.options
        self.scoring = options.scoring
        if options.freeze and [len(side.players) for side in self.sides] != [2, 2]:
            raise Refusal("options.freeze: the rule is for two teams of two", "invalid")
        scores = options.scores_per_side
        self.starts = [options.start - side.handicap // scores for side in self.sides]
        for start, side in zip(self.starts, self.sides, strict=True):
            if start <= HIGHEST_DART and not checkout(self.scoring, start, 3, False):
                given = f"players: {side.name}'s start of" if side.handicap else "options.start:"
                raise Refusal(
                    f"{given} {start} cannot be finished with these in and out rules", "invalid"
                )
        self.remaining = [[start] * scores for start in self.starts]

    def throw(self, segment: Segment) -> None:
        scoring = self.scoring
        if not self._opened and not scoring.passes(scoring.way_in, segment):
            return
        left = self._left - scoring.value(segment)
        goes_out = left == 0 and scoring.passes(scoring.way_out, segment)
        if left < scoring.lowest_finish and not goes_out:
            self._set_left(self._left + int(self.turn.total))
            self.bust()
            return
        self._set_left(left)
        self.credit(points=scoring.value(segment))
        if goes_out:
            side = self.turn.side
            self.finish(winner=1 - side if self._is_frozen(side, self._score_index) else side)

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
            opened=self.options.way_in == "straight" or min(scores) < self.starts[side],
            remaining=scores if freeze else None,
            frozen=[self._is_frozen(side, player) for player in (0, 1)] if freeze else None,
        )

    def awards(self) -> list[str]:
        return for_points(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return point_averages(tally)

    def reached_80_percent(self) -> bool:
        return any(
            5 * min(left) <= start for left, start in zip(self.remaining, self.starts, strict=True)
        )

    def went_out(self) -> bool:
        return not self._left

    def discipline(self) -> Discipline:
        return "bull" if self.scoring.fat_bull else "treble"

    @classmethod
    def even_handicaps(cls, ratings: Sequence[float], options: X01Options) -> list[int]:
        return [
            options.scores_per_side * (options.start - start)
            for start in even_starts(ratings, options.start, options.scoring)
        ]

    def hint(self) -> list[Segment] | None:
        if self._is_frozen(self.turn.side, self._score_index):
            return None
        return checkout(self.scoring, self._left, self.turn.darts_left, self._opened)

    def targets(self) -> list[Target]:
        if route := checkout(self.scoring, self._left, self.darts_per_turn, self._opened):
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
        return self.options.way_in == "straight" or self._left < self.starts[self.turn.side]
