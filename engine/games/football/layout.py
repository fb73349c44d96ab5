"""Football on a segment board: the top half is the field, and the bottom half special teams."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from boardd.engine.games.football.outcomes import (
    FIELD,
    MIDFIELD,
    SHORTEST_PUNT,
    Outcome,
    Play,
    Spot,
)
from boardd.protocol.segments import DB, DOUBLE, SB, SEGMENTS, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Target, Zone

Layout = Literal["standard", "hard"]


class Beds(NamedTuple):
    """These numbers count in these rings. The first of each is the one to aim at."""

    numbers: tuple[int, ...]
    rings: tuple[int, ...]  # Each ring is given by its multiplier.

    def has(self, bed: Segment) -> bool:
        return bed.number in self.numbers and bed.multiplier in self.rings

    @property
    def aim(self) -> Segment:
        return (SINGLE, DOUBLE, TRIPLE)[self.rings[0] - 1][self.numbers[0]]


# Each yard line is a number on the board, from the left end zone to the right one.
NUMBER_AT = dict(zip(range(0, 101, 10), (11, 14, 9, 12, 5, 20, 1, 18, 4, 13, 6), strict=True))
YARD_OF = {number: yard for yard, number in NUMBER_AT.items()}

ANY_RING, TREBLE_OR_DOUBLE = (1, 2, 3), (3, 2)
# An active line or end zone counts in these rings.
FIELD_RINGS = {"standard": ANY_RING, "hard": TREBLE_OR_DOUBLE}
# These beds score a kick from up to so many yards.
KICKS = {30: Beds((3, 19, 17), ANY_RING), 40: Beds((3,), ANY_RING), 50: Beds((3,), (2, 3))}
PUNT_YARDS = {3: 50, 19: 40, 17: 40, 7: 30, 2: 30, 16: 20, 15: 20}
TWO_POINT_LINE = 20

KICK_LABELS = {"pat": "1 point", "two_point": "2 points", "field_goal": "3 points"}
# A zone names both singles of a number at once, and a miss is no bed.
DRAWN_BEDS = [bed for bed in SEGMENTS if bed.ring not in ("inner_single", "outer_single", "miss")]


def outcome_of(segment: Segment, play: Play, spot: Spot, reach: int, layout: Layout) -> Outcome:
    if play == "punt":
        return Outcome("punt", PUNT_YARDS.get(segment.number, SHORTEST_PUNT))
    if play != "down":
        return Outcome("good" if scoring_beds(play, spot).has(segment) else "miss")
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
        if segment.multiplier in FIELD_RINGS[layout]:
            return Outcome("field", yard)
    elif segment.ring == "triple":
        return Outcome("interception", yard)
    return Outcome("miss")


def scoring_beds(play: Play, spot: Spot) -> Beds:
    """Return the beds in which a kick or a two-point try is good."""
    if play == "two_point":
        return Beds((NUMBER_AT[spot.from_own_goal(TWO_POINT_LINE)],), TREBLE_OR_DOUBLE)
    return next(beds for limit, beds in KICKS.items() if spot.kick_yards(play) <= limit)


def best_punt(spot: Spot) -> tuple[int, Beds]:
    """Return the longest punt that is no touchback, and beds that give it."""
    yards = min(spot.to_go, max(PUNT_YARDS.values()))
    numbers = tuple(number for number, length in PUNT_YARDS.items() if length == yards)
    return max(yards, SHORTEST_PUNT), Beds(numbers or (NUMBER_AT[MIDFIELD],), ANY_RING)


@cache
def targets_for(play: Play, spot: Spot, reach: int, layout: Layout) -> list[Target]:
    if play in ("toss", "fumble"):
        return [Target(segment=DB, purpose=play)]
    if play == "punt":
        return [Target(segment=best_punt(spot)[1].aim, purpose=play)]
    if play != "down":
        return [Target(segment=scoring_beds(play, spot).aim, purpose=play)]
    return [
        *(
            Target(
                segment=Beds((NUMBER_AT[yard],), FIELD_RINGS[layout]).aim,
                purpose="touchdown" if yard == spot.goal else "first_down",
            )
            for yard in spot.active(reach)
        ),
        Target(segment=DB, purpose="touchdown"),
    ]


Meaning = tuple[Literal["gain", "harm"], str]


@cache
def zones_for(play: Play, spot: Spot, reach: int, layout: Layout) -> list[Zone]:
    """Group the beds by what `outcome_of` makes of them, with the best target's first."""
    beds: dict[Meaning, list[Segment]] = defaultdict(list)
    outcomes = {bed: outcome_of(bed, play, spot, reach, layout) for bed in DRAWN_BEDS}
    for bed in sorted(outcomes, key=lambda bed: -outcomes[bed].yard * (play == "punt")):
        if meaning := _meaning_of(outcomes[bed], play, spot):
            beds[meaning].append(bed)
    zones = [Zone(effect=key[0], label=key[1], segments=each) for key, each in beds.items()]
    best = targets_for(play, spot, reach, layout)[0].segment
    return sorted(zones, key=lambda zone: (zone.effect, best not in zone.segments))


def _meaning_of(outcome: Outcome, play: Play, spot: Spot) -> Meaning | None:
    match outcome:
        case Outcome("good", _):
            return "gain", KICK_LABELS[play]
        case Outcome("field", yard) if yard != spot.goal:
            return "gain", "First down"
        case Outcome("field" | "touchdown", _):
            return "gain", "Touchdown"
        case Outcome("interception", _):
            return "harm", "Interception"
        case Outcome("own_end_zone", _) if spot.to_go == FIELD:
            return "harm", "Safety"
        case Outcome("punt", yards):
            # Any dart punts the shortest length, so a bed gains or harms by how it differs.
            further = spot.ahead(spot.after_punt(yards)) - spot.ahead(
                spot.after_punt(SHORTEST_PUNT)
            )
            label = "Touchback" if yards > spot.to_go else f"{yards} yards"
            return ("gain" if further > 0 else "harm", label) if further else None
    return None
