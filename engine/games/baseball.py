"""Baseball."""

from collections import Counter

from pydantic import Field

from boardd.engine.games.scorecard import ScorecardGame
from boardd.engine.options import LastNumber, RoundOptions
from boardd.engine.scoring.beds import BEDS_OF, zones_by
from boardd.engine.scoring.stats import average
from boardd.engine.words import counted
from boardd.protocol.segments import NUMBERS, TRIPLE, Segment
from boardd.protocol.state import Target, Zone


class BaseballOptions(RoundOptions):
    round_limit: LastNumber = Field(
        9, title="Innings", description="Each inning has its own number, from 1 up to this one."
    )


class Baseball(ScorecardGame[BaseballOptions]):
    """Score the most runs in nine innings, on the numbers 1 to 9.

    Only the inning's number scores: its single is 1 run, its double 2 and its treble 3. Leaders who
    are level play extra innings, on the 10, the 11 and so on.
    """

    options_model = BaseballOptions

    def throw(self, segment: Segment) -> None:
        runs = segment.multiplier if segment.number == self.round else 0
        self.credit(points=runs)
        self.write_on_card(int(self.turn.total))
        if runs:
            self.recap_dart(f" for {counted(runs, 'run')}, making {self.score(self.turn.side)}")
        elif segment.number:
            self.recap_dart(f", but this inning is on the {self.round}")

    def is_over(self) -> bool:
        """Extra innings end in a draw when the board has no more numbers."""
        if self.round < self.options.round_limit:
            return False
        return len(self._leaders()) == 1 or self.round == NUMBERS[-1]

    def round_order(self) -> list[int]:
        """Only the leaders throw in an extra inning."""
        order = super().round_order()
        if self.round < self.options.round_limit:
            return order
        return [side for side in order if side in self._leaders()]

    def _leaders(self) -> list[int]:
        most = max(map(self.score, self.sides_in))
        return [side for side in self.sides_in if self.score(side) == most]

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"runs_per_inning": average(cls.darts_per_turn * tally["points"], tally["darts"])}

    def prompt(self) -> str:
        extra = " in an extra inning" if self.round > self.options.round_limit else ""
        return f"{self.turn.player}, hit the {self.round} for runs{extra}."

    def zones(self) -> list[Zone]:
        return zones_by(lambda bed: ("gain", counted(bed.multiplier, "run")), BEDS_OF[self.round])

    def targets(self) -> list[Target]:
        return [Target(segment=TRIPLE[self.round], purpose="score")]
