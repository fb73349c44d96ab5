"""Which darts open and finish X01, and the shortest way out of a score."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from boardd.protocol.segments import BULL, DB, DOUBLE, SB, SINGLE, TRIPLE, Segment

Gate = Literal["straight", "double", "master"]

HIGHEST_DART = 60
# Players prefer the doubles in this order, as the first ones still leave a double after a single.
FAVOURITE_DOUBLES = (20, 16, 8, 18, 12, 10, 4, 14, 6, 2, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1)


def as_scored(segment: Segment, fat_bull: bool) -> Segment:
    """Return the bed that a dart counts as. All of a fat bull counts as the inner bull."""
    return DB if segment is SB and fat_bull else segment


class Scoring(NamedTuple):
    way_in: Gate
    way_out: Gate
    fat_bull: bool

    def value(self, segment: Segment) -> int:
        return as_scored(segment, self.fat_bull).points

    def passes(self, gate: Gate, segment: Segment) -> bool:
        multiplier = as_scored(segment, self.fat_bull).multiplier
        return multiplier == 2 or multiplier in {"straight": (1, 3), "master": (3,)}.get(gate, ())

    @property
    def lowest_finish(self) -> int:
        return 1 if self.way_out == "straight" else 2


class Route(NamedTuple):
    difficulty: float
    darts: tuple[Segment, ...]


def checkout(scoring: Scoring, score: int, darts: int, opened: bool) -> list[Segment] | None:
    """Return the easiest of the shortest routes to zero, or None if `darts` are too few."""
    for length in range(1, darts + 1):
        if score <= HIGHEST_DART * length and (route := _best(scoring, score, length, opened)):
            return list(route.darts)
    return None


@lru_cache(maxsize=8192)
def _best(scoring: Scoring, score: int, length: int, opened: bool) -> Route | None:
    best = None
    for segment, value, difficulty in _choices(scoring, opened, last=length == 1):
        if length == 1:
            rest = Route(0, ()) if value == score else None
        elif 0 < score - value <= HIGHEST_DART * (length - 1):
            rest = _best(scoring, score - value, length - 1, True)
        else:
            continue
        if rest and (best is None or difficulty + rest.difficulty < best.difficulty):
            best = Route(difficulty + rest.difficulty, (segment, *rest.darts))
    return best


@cache
def _choices(scoring: Scoring, opened: bool, last: bool) -> list[tuple[Segment, int, int]]:
    """Return the legal beds with their value and difficulty. The highest is first, to win ties."""
    beds = [*SINGLE.values(), *DOUBLE.values(), *TRIPLE.values(), DB]
    if not scoring.fat_bull:
        beds.append(SB)
    return [
        (bed, scoring.value(bed), _difficulty(bed, last, scoring.fat_bull))
        for bed in sorted(beds, key=scoring.value, reverse=True)
        if (opened or scoring.passes(scoring.way_in, bed))
        and (not last or scoring.passes(scoring.way_out, bed))
    ]


def _difficulty(bed: Segment, last: bool, fat_bull: bool) -> int:
    """Return a rough cost of aiming at a bed. Players prefer the beds that cost less."""
    if bed.number == BULL:
        return 15 if fat_bull else 70 if last else 42
    if bed.multiplier == 1:
        return 0
    if bed.multiplier == 2:
        return (20 if last else 70) + 2 * FAVOURITE_DOUBLES.index(bed.number)
    return 40 if bed.number == 20 else 45 + (20 - bed.number) // 4
