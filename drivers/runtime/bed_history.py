"""Finds beds that have gone silent, from the hits that a board has reported. It has no I/O.

A bed's own silence proves nothing, as people may be aiming elsewhere. But darts scatter, so hits on
opposite sides of a bed imply some in it, whatever the game or the skill. A bed is silent once the
hits around it, since it last fired, imply `MISSING_HITS` that never came.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from typing import Annotated

from pydantic import Field

from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import (
    DB,
    DOUBLE,
    INNER,
    MISS,
    NUMBERS,
    OUTER,
    SB,
    SEGMENTS,
    SINGLE,
    TRIPLE,
    Segment,
)

MISSING_HITS = 10
# A dead line of the matrix can take this many whole wedges that lie side by side.
WIDEST_GAP = 3
RINGS = {ring[1].ring: ring for ring in (SINGLE, INNER, OUTER, DOUBLE, TRIPLE)}
# So many hits on each side of a bed, in its own ring, imply one in it.
USUAL_HITS_BESIDE = 2.5
HITS_BESIDE = {
    # People aim at these, and seldom at the beds beside them.
    **{TRIPLE[number]: 1.1 for number in range(15, 21)},
    **{DOUBLE[number]: 1.5 for number in NUMBERS if number % 2 == 0},
    # A good player can aim at the beds on both sides of these all evening, and never hit them.
    **{DOUBLE[number]: 6 for number in NUMBERS if number % 2},
    **{ring[number]: 8 for ring in (SINGLE, INNER, OUTER, TRIPLE) for number in (1, 2, 3, 7)},
}

BEDS = tuple(bed for bed in SEGMENTS if bed is not MISS)
PLACES = {bed: place for place, bed in enumerate(BEDS)}

# It gives a bed's hits over some period. A plain single's include the inner and the outer's.
Hits = Callable[[Segment], int]
Count = Annotated[int, Field(ge=0, le=2**53)]
Totals = Annotated[tuple[Count, ...], Field(min_length=len(BEDS), max_length=len(BEDS))]

NO_HITS = (0,) * len(BEDS)


@dataclass
class BedHistory:
    """What a board has reported over its life. Totals are in the order of `BEDS`."""

    hits: Count = 0
    totals: Totals = NO_HITS
    totals_at_last_hit: dict[Segment, Totals] = field(default_factory=dict)
    tells_singles_apart: bool = False
    silent: list[Segment] = field(default_factory=list)

    def note(self, bed: Segment) -> None:
        """Take a hit, which clears its bed. Each hit reviews one bed, so none costs much."""
        if bed is MISS:
            return
        counted = heard = {bed}
        if bed.ring in ("inner_single", "outer_single"):
            counted = heard = {bed, SINGLE[bed.number]}
            self.tells_singles_apart = True
        elif bed.ring == "single":
            heard = {bed, INNER[bed.number], OUTER[bed.number]}
            self.tells_singles_apart = False
        totals = list(self.totals)
        for each in counted:
            totals[PLACES[each]] += 1
        self.hits, self.totals = self.hits + 1, tuple(totals)
        self.totals_at_last_hit.update(dict.fromkeys(heard, self.totals))
        self.silent = [each for each in self.silent if each not in heard]
        if (due := BEDS[self.hits % len(BEDS)]) not in self.silent and self._is_silent(due):
            self.silent.append(due)

    def _is_silent(self, bed: Segment) -> bool:
        if "single" in bed.ring and (bed.ring == "single") == self.tells_singles_apart:
            return False
        then = self.totals_at_last_hit.get(bed, NO_HITS)
        missing = max(_implied_hits(bed, partial(_hits_between, then, self.totals)))
        if missing < MISSING_HITS:
            return False
        # Very good players can skirt a bed. One that has always been rare here gets more time.
        before = partial(_hits_between, NO_HITS, then)
        usual_share = (before(bed) + 0.5) / (max(_implied_hits(bed, before)) + 1)
        return missing * usual_share >= MISSING_HITS


def _hits_between(earlier: Totals, later: Totals, bed: Segment) -> int:
    # Only a damaged history has totals that fall.
    return max(0, later[PLACES[bed]] - earlier[PLACES[bed]])


def _implied_hits(bed: Segment, hits: Hits) -> Iterator[float]:
    """Yield cautious estimates of a bed's hits, each from another set of its neighbours.

    A broken wire silences a whole wedge or a run of one ring, so no one set would do. Each divisor
    is about the least that keeps false alarms rare with the model players of `make bench`.
    """
    number = bed.number
    if bed in (SB, DB):
        yield hits(DB) / 2 if bed is SB else hits(SB) / 7
        yield min(hits(INNER[each]) for each in NUMBERS) / 3
        return
    yield _implied_by_other_wedges(number, hits)
    ring, singles = RINGS[bed.ring], hits(SINGLE[number])
    sides = _beside(number, -1), _beside(number, 1)
    beside = min(hits(ring[side]) for side in sides)
    needed = HITS_BESIDE.get(bed, USUAL_HITS_BESIDE)
    if bed.multiplier == 1:
        # People aim at singles too, and a wide bed catches most of their darts.
        yield beside / (needed if ring is INNER else 2.5 * needed)
        yield (hits(TRIPLE[number]) + (ring is not INNER) * hits(DOUBLE[number])) / 8
        return
    # Darts that are wide enough to cross a narrow bed also land in its singles.
    yield min(beside, singles / 2) / needed
    if ring is TRIPLE:
        # Where people aim, the singles outnumber the next wedges' by more than luck.
        peak = singles - sum(hits(SINGLE[side]) for side in sides) / 2 - 1.5 * sqrt(singles)
        # Darts at the bull fill the inner singles, and darts at a double its outer single.
        inner = hits(INNER[number]) - (hits(SB) + hits(DB)) / 5
        yield min(inner, hits(OUTER[number]), peak) / 1.2
        yield (peak - 2 * hits(DOUBLE[number])) / 6
    else:
        # Odd doubles are hit only by wide darts or by going round the board, which spare none.
        odd = sorted(hits(DOUBLE[each]) for each in NUMBERS if each % 2)
        yield min(odd[-4], singles / 2) / 5


def _implied_by_other_wedges(number: int, hits: Hits) -> float:
    """Return 0 unless the whole wedge is in a narrow gap between two that are being hit."""

    def is_hit(wedge: int) -> bool:
        return any(hits(ring[wedge]) for ring in (SINGLE, TRIPLE, DOUBLE))

    def steps_to_a_hit(way: int) -> int:
        steps = range(WIDEST_GAP + 1)
        return next((step for step in steps if is_hit(_beside(number, way * step))), len(steps))

    left, right = steps_to_a_hit(-1), steps_to_a_hit(1)
    if not 0 < left + right - 1 <= WIDEST_GAP:
        return 0
    return min(hits(SINGLE[_beside(number, steps)]) for steps in (-left, right)) / 5


def _beside(number: int, steps: int) -> int:
    return CLOCKWISE[(CLOCKWISE.index(number) + steps) % len(CLOCKWISE)]
