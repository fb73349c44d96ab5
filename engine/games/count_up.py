"""Count-Up, the soft-tip warm-up."""

from collections import Counter

from pydantic import Field

from boardd.engine.game import Drill, Game
from boardd.engine.options import Bull, Count, RoundOptions
from boardd.engine.scoring.awards import for_points
from boardd.engine.scoring.checkout import as_scored
from boardd.engine.scoring.stats import point_averages
from boardd.engine.words import for_worth
from boardd.protocol.segments import DB, TRIPLE, Segment
from boardd.protocol.state import Target


class CountUpOptions(RoundOptions):
    round_limit: Count = Field(
        8, description="Everyone has this many turns, and the most points win."
    )
    bull: Bull = "fat"


class CountUp(Game[CountUpOptions]):
    """Score the most in eight rounds.

    Every dart scores its face value.
    """

    title = "Count-Up"
    options_model = CountUpOptions
    drill = Drill("Score")

    def set_up(self) -> None:
        self.points = [0] * len(self.sides)

    def add_side(self, side: int) -> None:
        self.points.append(0)

    def throw(self, segment: Segment) -> None:
        points = as_scored(segment, self.options.bull == "fat").points
        self.points[self.turn.side] += points
        self.credit(points=points)
        if points:
            self.recap_dart(f"{for_worth(segment, points)}, making {self.points[self.turn.side]}")

    def score(self, side: int) -> int:
        return self.points[side]

    def awards(self) -> list[str]:
        return for_points(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return point_averages(tally)

    def prompt(self) -> str:
        rounds = self.options.round_limit
        when = "the last round" if self.round == rounds else f"round {self.round} of {rounds}"
        return f"{self.turn.player}, score all you can in {when}."

    def targets(self) -> list[Target]:
        return [Target(segment=DB if self.options.bull == "fat" else TRIPLE[20], purpose="score")]
