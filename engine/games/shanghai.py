"""Shanghai."""

from typing import Annotated

from pydantic import Field

from boardd.engine.game import Game
from boardd.engine.options import RoundOptions
from boardd.protocol.models import AS_NUMBER
from boardd.protocol.segments import DOUBLE, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target

BEDS = {3: TRIPLE, 2: DOUBLE, 1: SINGLE}


class ShanghaiOptions(RoundOptions):
    round_limit: Annotated[int, Field(ge=1, le=20), AS_NUMBER] = Field(
        7, description="The last number that is played."
    )


class ShanghaiDetail(Detail):
    number: int = Field(description="The only number that scores in this round.")


class Shanghai(Game[ShanghaiOptions]):
    """Score on 1 in round one, 2 in round two; its single, double and treble win outright.

    Only the round's number scores. If nobody hits all three of its rings in one turn, the most
    points win.
    """

    options_model = ShanghaiOptions
    detail_model = ShanghaiDetail

    def set_up(self) -> None:
        self.points = [0] * len(self.sides)

    def throw(self, segment: Segment) -> None:
        if segment.number != self.round:
            return
        self.points[self.turn.side] += segment.points
        self.credit(points=segment.points)
        if not self._rings_missing():
            self.finish(winner=self.turn.side)

    def _rings_missing(self) -> list[int]:
        hit = [bed.multiplier for bed in self.turn.segments if bed.number == self.round]
        return [multiplier for multiplier in BEDS if multiplier not in hit]

    def awards(self) -> list[str]:
        return [] if self._rings_missing() else ["shanghai"]

    def score(self, side: int) -> int:
        return self.points[side]

    def detail(self) -> ShanghaiDetail:
        return ShanghaiDetail(number=self.round)

    def targets(self) -> list[Target]:
        missing = self._rings_missing()
        if len(missing) == 1:
            return [Target(segment=BEDS[missing[0]][self.round], purpose="finish")]
        return [Target(segment=TRIPLE[self.round], purpose="score")]
