"""Bob's 27."""

from collections import Counter
from typing import ClassVar

from pydantic import Field

from boardd.engine.analysis.ratings import Discipline
from boardd.engine.game import Drill, Game
from boardd.engine.options import Options
from boardd.engine.scoring.stats import average
from boardd.engine.words import listed, spoken
from boardd.protocol.segments import DB, DOUBLE, NUMBERS, Segment
from boardd.protocol.state import Target, Zone

START = 27
COURSE = (*(DOUBLE[number] for number in NUMBERS), DB)


class Bobs27Options(Options):
    knockout: bool = Field(
        True, description="You are out at zero. Without this, you play on below zero."
    )


class Bobs27(Game[Bobs27Options]):
    """Start on 27, and take a turn at each double and then the bull.

    Each hit adds the double's value, and a turn without a hit takes that value off once. You are
    out at zero. The most points after the bull win, as does the last player left.
    """

    title = "Bob's 27"
    presets: ClassVar = {"Out at zero": {}, "Play to the end": {"knockout": False}}
    options_model = Bobs27Options
    drill = Drill("Score")

    def set_up(self) -> None:
        self.points = [START] * len(self.sides)

    def throw(self, segment: Segment) -> None:
        side = self.turn.side
        if segment is self._double:
            self.points[side] += segment.points
            self.credit(points=segment.points)
            self.tallies[side]["hits"] += 1
            self.recap_dart(f" for {segment.points}, making {self.points[side]}")
        elif segment.number:
            self.recap_dart(f", but only {self._wanted} scores")

    def turn_thrown(self) -> None:
        side, player = self.turn.seat
        if not self.turn.total:
            self.points[side] -= self._double.points
            if self.options.knockout:
                self.points[side] = max(0, self.points[side])
            fate = "is out" if self._is_at_zero(side) else f"drops to {self.points[side]}"
            self.recap = f"{player} did not hit {self._wanted}, and {fate}."
        self.end_turn()

    def round_thrown(self) -> None:
        """Sides go out only as the round ends, so that nobody wins by throwing later."""
        at_zero = [side for side in self.sides_in if self._is_at_zero(side)]
        if self.round == len(COURSE):
            self.finish_after_last_round()
        elif at_zero == self.sides_in:
            if len(at_zero) > 1:
                names = listed([self.sides[side].name for side in at_zero])
                self.recap = f"{names} are out in the same round."
            self.finish()
        else:
            for side in at_zero:
                self.knock_out(side)

    def _is_at_zero(self, side: int) -> bool:
        return self.options.knockout and not self.points[side]

    @property
    def _double(self) -> Segment:
        return COURSE[self.round - 1]

    @property
    def _wanted(self) -> str:
        return "the inner bull" if self._double is DB else spoken(self._double)

    def score(self, side: int) -> int:
        return self.points[side]

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"hit_percent": average(100 * tally["hits"], tally["darts"])}

    def discipline(self) -> Discipline:
        return "treble"

    def prompt(self) -> str:
        player, value = self.turn.player, self._double.points
        if self.turn.total:
            return f"{player}, you are safe, so hit {self._wanted} again for {value} more."
        if self.options.knockout and self.points[self.turn.side] <= value:
            return f"{player}, hit {self._wanted} in this turn, or you are out."
        return f"{player}, hit {self._wanted} in this turn, or lose {value}."

    def zones(self) -> list[Zone]:
        return [Zone(effect="gain", label="Scores", segments=[self._double])]

    def targets(self) -> list[Target]:
        return [Target(segment=self._double, purpose="score")]
