"""The results that a football dart can have, on the game's own board or on a segment board."""

from functools import cache
from typing import Literal, NamedTuple

# A play is what the next dart is thrown for.
Play = Literal["toss", "down", "field_goal", "punt", "pat", "two_point", "fumble"]
Kind = Literal[
    "miss",
    "field",
    "end_zone",
    "own_end_zone",
    "touchdown",
    "interception",
    "good",
    "punt",
    "bull",
    "nearer",
    "level",
]

DOWNS = 4
FIELD = 100
MIDFIELD = 50
LINES = range(10, FIELD, 10)
DRIVE_START = 20
PAT_YARDS = 30
LONGEST_FIELD_GOAL = 50
SHORTEST_PUNT = 10
PUNTS = range(SHORTEST_PUNT, 60, 10)
TIMEOUTS_A_HALF = 3
# The halves and overtime end with these quarters.
HALF_TIME, FULL_TIME, OVERTIME = 2, 4, 5


class Outcome(NamedTuple):
    kind: Kind
    yard: int = 0  # This is a line's distance from the left, or a punt's length.


class Spot(NamedTuple):
    """A spot is the ball's distance in yards from the left, and the direction of play."""

    ball: int
    rightwards: bool

    def ahead(self, yard: int) -> int:
        """Return how far a line lies ahead of the ball."""
        return yard - self.ball if self.rightwards else self.ball - yard

    def from_own_goal(self, yards: int) -> int:
        return yards if self.rightwards else FIELD - yards

    @property
    def goal(self) -> int:
        return self.from_own_goal(FIELD)

    @property
    def to_go(self) -> int:
        return self.ahead(self.goal)

    def kick_yards(self, play: Play) -> int:
        return PAT_YARDS if play == "pat" else self.to_go

    def after_punt(self, yards: int) -> int:
        """Return where a punt leaves the ball. Only one beyond the goal line is a touchback."""
        short_by = DRIVE_START if yards > self.to_go else self.to_go - yards
        return self.from_own_goal(FIELD - short_by)

    def active(self, reach: int) -> tuple[int, ...]:
        """Return the yards of the lines and end zone that count now, the furthest first."""
        return _active(self, reach)


@cache
def _active(spot: Spot, reach: int) -> tuple[int, ...]:
    lines = [line for line in LINES if 0 < spot.ahead(line) <= reach]
    return tuple(sorted(lines + [spot.goal] * (spot.to_go <= reach), key=spot.ahead, reverse=True))
