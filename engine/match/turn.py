"""One visit to the board."""

from dataclasses import dataclass, field
from typing import NamedTuple

from boardd.engine.match.sides import Seat
from boardd.protocol.events import AwardName, Bust, DartThrown, TurnEnded
from boardd.protocol.segments import Segment


class Thrown(NamedTuple):
    """A dart in the board."""

    n: int
    segment: Segment
    x: float | None = None
    y: float | None = None


@dataclass(slots=True)
class Turn:
    side: int
    player: str
    darts_left: int
    darts: list[Thrown] = field(default_factory=list)
    total: float = 0
    marks: int = 0
    bust: bool = False
    over: bool = False

    @property
    def seat(self) -> Seat:
        return Seat(self.side, self.player)

    @property
    def segments(self) -> list[Segment]:
        return [dart.segment for dart in self.darts]

    def add(self, dart: Thrown) -> DartThrown:
        self.darts.append(dart)
        self.darts_left = max(0, self.darts_left - 1)
        return DartThrown(
            side=self.side,
            player=self.player,
            n=dart.n,
            segment=dart.segment,
            number=dart.segment.number,
            multiplier=dart.segment.multiplier,
            ring=dart.segment.ring,
            value=dart.segment.points,
            x=dart.x,
            y=dart.y,
        )

    def close(self, awards: list[AwardName]) -> TurnEnded | Bust:
        self.over, self.darts_left = True, 0
        if self.bust:
            return Bust(side=self.side, player=self.player, darts=self.segments)
        return TurnEnded(
            side=self.side,
            player=self.player,
            darts=self.segments,
            total=self.total,
            marks=self.marks,
            awards=awards,
        )
