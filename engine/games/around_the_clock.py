"""Around the Clock."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.game import Game
from boardd.engine.options import RoundOptions
from boardd.engine.scoring.stats import average
from boardd.protocol.models import AS_KEYWORD
from boardd.protocol.segments import BULL, DB, DOUBLE, NUMBERS, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target

BEDS = {"any": SINGLE, "double": DOUBLE, "triple": TRIPLE}
OR_TREBLE = BeforeValidator(lambda ring: "triple" if ring == "treble" else ring)


class ClockOptions(RoundOptions):
    ring: Annotated[Literal["any", "double", "triple"], OR_TREBLE, AS_KEYWORD] = Field(
        "any", description="The ring in which each number must be hit."
    )
    bull: bool = Field(True, description="Either ring of the bull comes after the 20.")


class ClockSide(Detail):
    needs: int | None = Field(description="The number to hit next; 25 is the bull.")


class AroundTheClock(Game[ClockOptions]):
    """Be first to hit 1 to 20 in order, and then the bull.

    Only the number that you need counts, and each hit moves you on by one.
    """

    title = "Around the Clock"
    presets: ClassVar = {"Any ring": {}, "Doubles": {"ring": "double"}}
    options_model = ClockOptions
    side_detail_model = ClockSide

    def set_up(self) -> None:
        self.course = [*NUMBERS, BULL] if self.options.bull else [*NUMBERS]
        self.passed = [0] * len(self.sides)

    def throw(self, segment: Segment) -> None:
        side = self.turn.side
        in_ring = self.options.ring in ("any", segment.ring) or segment.number == BULL
        if segment.number == self._needs(side) and in_ring:
            self.passed[side] += 1
            self.credit(points=1)
            if not self._needs(side):
                self.finish(winner=side)

    def _needs(self, side: int) -> int | None:
        return self.course[self.passed[side]] if self.passed[side] < len(self.course) else None

    def score(self, side: int) -> int:
        return self.passed[side]

    def side_detail(self, side: int) -> ClockSide:
        return ClockSide(needs=self._needs(side))

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"hit_percent": average(100 * tally["points"], tally["darts"])}

    def targets(self) -> list[Target]:
        number = self.course[self.passed[self.turn.side]]
        return [Target(segment=BEDS[self.options.ring].get(number, DB), purpose="advance")]
