"""Shanghai."""

from pydantic import Field

from boardd.engine.games.points import PointsGame
from boardd.engine.options import LastNumber, RoundOptions
from boardd.engine.scoring.beds import BEDS_OF, zones_by
from boardd.engine.words import listed
from boardd.protocol.segments import DOUBLE, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

BEDS = {3: TRIPLE, 2: DOUBLE, 1: SINGLE}
RING_WORDS = {3: "treble", 2: "double", 1: "single"}


class ShanghaiOptions(RoundOptions):
    round_limit: LastNumber = Field(
        7, description="Each round has its own number, from 1 up to this one."
    )


class ShanghaiDetail(Detail):
    number: int = Field(description="The only number that scores in this round.")


class Shanghai(PointsGame[ShanghaiOptions]):
    """Score on 1 in round one, 2 in round two; its single, double and treble win outright.

    Only the round's number scores. If nobody hits all three of its rings in one turn, the most
    points win.
    """

    options_model = ShanghaiOptions
    detail_model = ShanghaiDetail

    def throw(self, segment: Segment) -> None:
        if segment.number != self.round:
            self.recap_stray_dart(segment, f"the {self.round}")
            return
        self.add_points(segment, segment.points)
        if not self._rings_missing():
            self.recap_dart(" for a Shanghai, the single, double and treble in one turn")
            self.finish(winner=self.turn.side)

    def _rings_missing(self) -> list[int]:
        hit = [bed.multiplier for bed in self.turn.segments if bed.number == self.round]
        return [multiplier for multiplier in BEDS if multiplier not in hit]

    def awards(self) -> list[str]:
        return [] if self._rings_missing() else ["shanghai"]

    def detail(self) -> ShanghaiDetail:
        return ShanghaiDetail(number=self.round)

    def _winning_bed(self) -> Segment | None:
        missing = self._rings_missing()
        return BEDS[missing[0]][self.round] if len(missing) == 1 else None

    def prompt(self) -> str:
        player, number = self.turn.player, self.round
        if bed := self._winning_bed():
            return (
                f"{player}, hit {RING_WORDS[bed.multiplier]} {number} for a Shanghai, which wins."
            )
        if len(missing := self._rings_missing()) <= self.turn.darts_left:
            rings = listed([RING_WORDS[multiplier] for multiplier in reversed(missing)])
            return f"{player}, score on the {number}, and hit its {rings} to win at once."
        return f"{player}, score on the {number}."

    def zones(self) -> list[Zone]:
        wins = self._winning_bed()
        return zones_by(
            lambda bed: ("gain", "Wins" if bed is wins else "Scores"), BEDS_OF[self.round]
        )

    def targets(self) -> list[Target]:
        if bed := self._winning_bed():
            return [Target(segment=bed, purpose="finish")]
        return [Target(segment=TRIPLE[self.round], purpose="score")]
