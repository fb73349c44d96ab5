"""Count-Up, the soft-tip warm-up, and Big Bull, its form for beginners."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardd.engine.game import Drill
from boardd.engine.games.points import PointsGame
from boardd.engine.options import BULL_HELP, Count, RoundOptions
from boardd.engine.scoring.awards import for_bulls, for_points
from boardd.engine.scoring.checkout import as_scored
from boardd.engine.scoring.stats import point_averages
from boardd.protocol.models import AS_KEYWORD
from boardd.protocol.segments import DB, DOUBLE, INNER, OUTER, SB, TRIPLE, Segment
from boardd.protocol.state import Target, Zone

BIG_BULL = {DB: 70} | dict.fromkeys((SB, *INNER.values()), 50)
BIG_BULL_ZONES = [
    Zone(effect="gain", label=label, segments=beds)
    for label, beds in {
        "70 points": [DB],
        "50 points": [SB, *INNER.values()],
        "Face value": [*TRIPLE.values(), *OUTER.values(), *DOUBLE.values()],
    }.items()
]


class EightRounds(RoundOptions):
    round_limit: Count = Field(
        8, description="Everyone has this many turns, and the most points win."
    )

    def name_of_round(self, number: int) -> str:
        is_last = number == self.round_limit
        return "the last round" if is_last else f"round {number} of {self.round_limit}"


class CountUpOptions(EightRounds):
    bull: Annotated[Literal["fat", "split", "big"], AS_KEYWORD] = Field(
        "fat",
        description="What the bull scores.",
        json_schema_extra={
            "help": {
                **BULL_HELP,
                "big": "All that is inside the trebles is 50, and the inner bull 70.",
            }
        },
    )


class CountUp(PointsGame[CountUpOptions]):
    """Score the most in eight rounds.

    Every dart scores its face value. In Big Bull, for beginners, all that is inside the trebles
    scores 50, and the inner bull 70.
    """

    title = "Count-Up"
    presets: ClassVar = {"Standard": {}, "Big Bull": {"bull": "big"}}
    options_model = CountUpOptions
    drill = Drill("Score")

    def throw(self, segment: Segment) -> None:
        if self.options.bull == "big":
            self.add_points(segment, BIG_BULL.get(segment, segment.points))
        else:
            self.add_points(segment, as_scored(segment, self.options.bull == "fat").points)

    def awards(self) -> list[str]:
        """Tons come too cheaply in Big Bull to go on a player's record."""
        return for_bulls(self.turn) if self.options.bull == "big" else for_points(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return point_averages(tally)

    def counts_for_advice(self) -> bool:
        """Nobody needs to aim with care at a big bull."""
        return self.options.bull != "big"

    @classmethod
    def title_for(cls, options: CountUpOptions) -> str:
        return "Big Bull" if options.bull == "big" else cls.title

    def prompt(self) -> str:
        return f"{self.turn.player}, score all you can in {self.options.name_of_round(self.round)}."

    def zones(self) -> list[Zone] | None:
        return BIG_BULL_ZONES if self.options.bull == "big" else None

    def targets(self) -> list[Target]:
        return [Target(segment=TRIPLE[20] if self.options.bull == "split" else DB, purpose="score")]
