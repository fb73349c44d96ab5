"""Football on a segment board: the top half is the field, and the bottom half special teams."""

from functools import cache

from boardd.engine.games.football.outcomes import MIDFIELD, SHORTEST_PUNT, Outcome, Play, Spot
from boardd.protocol.segments import DB, DOUBLE, INNER, OUTER, SB, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Target

# Each yard line is a number on the board, from the left end zone to the right one.
NUMBER_AT = dict(zip(range(0, 101, 10), (11, 14, 9, 12, 5, 20, 1, 18, 4, 13, 6), strict=True))
YARD_OF = {number: yard for yard, number in NUMBER_AT.items()}

KICKING_NUMBER = 3
# These rings score a kick from up to so many yards. The first is the one to aim at.
KICKS = {
    30: (SINGLE, INNER, OUTER, DOUBLE, TRIPLE),
    40: (SINGLE, INNER, OUTER),
    50: (DOUBLE, TRIPLE),
}
PAT_YARDS = 30
PUNT_YARDS = {3: 50, 19: 40, 17: 40, 7: 30, 2: 30, 16: 20, 15: 20}
TWO_POINT_LINE = 20

# An active line or end zone counts in these rings. The first is the one to aim at.
FIELD_RINGS = {"standard": (SINGLE, INNER, OUTER, DOUBLE, TRIPLE), "hard": (TRIPLE, DOUBLE)}


def outcome_of(segment: Segment, play: Play, spot: Spot, reach: int, layout: str) -> Outcome:
    if play == "punt":
        return Outcome("punt", PUNT_YARDS.get(segment.number, SHORTEST_PUNT))
    if play != "down":
        return Outcome("good" if segment in _scoring_beds(play, spot) else "miss")
    if segment is DB:
        return Outcome("touchdown")
    if segment is SB:
        return Outcome("interception", MIDFIELD)
    yard = YARD_OF.get(segment.number)
    if yard == spot.from_own_goal(0):
        return Outcome("own_end_zone")
    if yard is None:
        return Outcome("miss")
    if yard in spot.active(reach):
        if any(segment == ring[segment.number] for ring in FIELD_RINGS[layout]):
            return Outcome("field", yard)
    elif segment.ring == "triple":
        return Outcome("interception", yard)
    return Outcome("miss")


@cache
def targets_for(play: Play, spot: Spot, reach: int, layout: str) -> list[Target]:
    if play in ("toss", "fumble"):
        return [Target(segment=DB, purpose=play)]
    if play == "punt":
        return [Target(segment=SINGLE[KICKING_NUMBER], purpose=play)]
    if play != "down":
        return [Target(segment=_scoring_beds(play, spot)[0], purpose=play)]
    return [
        *(
            Target(
                segment=FIELD_RINGS[layout][0][NUMBER_AT[yard]],
                purpose="touchdown" if yard == spot.goal else "first_down",
            )
            for yard in spot.active(reach)
        ),
        Target(segment=DB, purpose="touchdown"),
    ]


def _scoring_beds(play: Play, spot: Spot) -> list[Segment]:
    if play == "two_point":
        number = NUMBER_AT[spot.from_own_goal(TWO_POINT_LINE)]
        return [TRIPLE[number], DOUBLE[number]]
    yards = PAT_YARDS if play == "pat" else spot.to_go
    rings = next(rings for limit, rings in KICKS.items() if yards <= limit)
    return [ring[KICKING_NUMBER] for ring in rings]
