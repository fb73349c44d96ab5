"""What the games share in which each side adds up points."""

from boardd.engine.game import Game
from boardd.engine.game.leg import OptionsT
from boardd.engine.words import for_worth
from boardd.protocol.segments import Segment


class PointsGame(Game[OptionsT]):
    """Each side has a total. A joiner starts as the others did."""

    def starting_points(self) -> int:
        return 0

    def set_up(self) -> None:
        self.points = [self.starting_points()] * len(self.sides)

    def add_side(self, side: int) -> None:
        self.points.append(self.starting_points())

    def add_points(self, segment: Segment, points: int) -> None:
        """Give the thrower what a dart in this bed has scored, and say so in the recap."""
        self.points[self.turn.side] += points
        self.credit(points=points)
        if points:
            self.recap_dart(f"{for_worth(segment, points)}, making {self.points[self.turn.side]}")

    def recap_stray_dart(self, segment: Segment, target: str) -> None:
        if segment.number:
            self.recap_dart(f", but the target was {target}")

    def score(self, side: int) -> int:
        return self.points[side]
