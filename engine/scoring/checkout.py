"""Which darts open and finish X01, and the best way out of a score."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from boardd.protocol.segments import BULL, DB, DOUBLE, SB, SINGLE, TRIPLE, Segment

Gate = Literal["straight", "double", "master"]
Outcome = Literal["not_in", "scores", "finishes", "busts"]

HIGHEST_DART = 60
# Players prefer the doubles in this order, as the first ones still leave a double after a single.
FAVOURITE_DOUBLES = (20, 16, 8, 18, 12, 10, 4, 14, 6, 2, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1)
# Players set up with a split bull only where its outer ring would still leave a finish.
RISKY_BULL = 20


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

    def outcome(self, segment: Segment, score: int, opened: bool) -> Outcome:
        """Return what a dart does to a thrower who has `score` left."""
        if not opened and not self.passes(self.way_in, segment):
            return "not_in"
        left = score - self.value(segment)
        if left >= self.lowest_finish:
            return "scores"
        return "finishes" if not left and self.passes(self.way_out, segment) else "busts"


class Route(NamedTuple):
    """Routes compare as tuples do, and the lowest is the best."""

    length: int
    # The first dart would leave no finish in this turn if it fell into its single.
    is_risky: bool
    later_risks: int
    difficulty: int
    darts: tuple[Segment, ...]


def checkout(scoring: Scoring, score: int, darts: int, opened: bool) -> list[Segment] | None:
    """Return the best of the shortest routes to zero, or None if `darts` are too few."""
    route = _best(scoring, score, darts, opened) if score <= HIGHEST_DART * darts else None
    return list(route.darts) if route else None


@lru_cache(maxsize=8192)
def _best(scoring: Scoring, score: int, darts: int, opened: bool) -> Route | None:
    if not 0 < score <= HIGHEST_DART * darts:
        return None
    if last := _one_dart_finishes(scoring, opened).get(score):
        return last
    routes = []
    for bed, value, difficulty in _choices(scoring, opened, last=False) if darts > 1 else ():
        if rest := _best(scoring, score - value, darts - 1, True):
            is_risky = not _survives_a_single(scoring, bed, score, darts, opened)
            routes.append(
                Route(
                    1 + rest.length,
                    is_risky,
                    rest.is_risky + rest.later_risks,
                    difficulty + rest.difficulty + RISKY_BULL * (is_risky and bed is DB),
                    (bed, *rest.darts),
                )
            )
    return min(routes, key=lambda route: route[:-1], default=None)


def _survives_a_single(
    scoring: Scoring, bed: Segment, score: int, darts: int, opened: bool
) -> bool:
    """Return whether a finish remains if a dart aimed at the bed lands in its number's single."""
    if bed is SB:
        # The outer bull is too small to be sure of, and any number may catch the miss.
        return False
    single = SINGLE.get(bed.number, SB)
    opened = opened or scoring.passes(scoring.way_in, single)
    return bool(_best(scoring, score - opened * scoring.value(single), darts - 1, opened))


@cache
def _one_dart_finishes(scoring: Scoring, opened: bool) -> dict[int, Route]:
    hardest_first = sorted(_choices(scoring, opened, last=True), key=lambda choice: -choice[2])
    return {value: Route(1, False, 0, cost, (bed,)) for bed, value, cost in hardest_first}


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
        return 15 if fat_bull else 110 if last else 42
    if bed.multiplier == 1:
        return 0
    if bed.multiplier == 2:
        return (20 if last else 70) + 2 * FAVOURITE_DOUBLES.index(bed.number)
    return 40 if bed.number == 20 else 45 + (20 - bed.number) // 4
