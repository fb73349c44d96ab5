"""Eagle's Eye, which some machines call Bull Shoot."""

from collections import Counter

from boardd.engine.game import Drill
from boardd.engine.games.count_up import EightRounds
from boardd.engine.games.points import PointsGame
from boardd.engine.scoring.awards import for_bulls
from boardd.engine.scoring.stats import average
from boardd.protocol.segments import BULL, DB, SB, Segment
from boardd.protocol.state import Target, Zone

ZONES = [Zone(effect="gain", label=f"{bed.points} points", segments=[bed]) for bed in (DB, SB)]


class EaglesEye(PointsGame[EightRounds]):
    """Score the most in eight rounds at the bull alone.

    The outer bull scores 25 and the inner bull 50. Nothing else scores.
    """

    title = "Eagle's Eye"
    options_model = EightRounds
    drill = Drill("Score")

    def throw(self, segment: Segment) -> None:
        if segment.number == BULL:
            self.add_points(segment, segment.points)
            self.tallies[self.turn.side].update(bulls=1)
        else:
            self.recap_stray_dart(segment, "the bull")

    def awards(self) -> list[str]:
        return for_bulls(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"hit_percent": average(100 * tally["bulls"], tally["darts"])}

    def prompt(self) -> str:
        return f"{self.turn.player}, hit the bull in {self.options.name_of_round(self.round)}."

    def zones(self) -> list[Zone]:
        return ZONES

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="score")]
