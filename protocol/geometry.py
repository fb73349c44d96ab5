"""Where the beds lie on a 15.5 inch soft-tip board, in mm from the bull with y up.

No maker publishes a drawing: the inner radii are estimates, good to about 3 mm.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from random import Random

from boardd.protocol.segments import BULL, DB, DOUBLE, INNER, MISS, OUTER, SB, TRIPLE, Segment

CLOCKWISE = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)
WEDGE = math.tau / len(CLOCKWISE)

# EDGES has the outer radius of each of these rings, from the middle out.
RINGS = ("inner_bull", "outer_bull", "inner_single", "triple", "outer_single", "double")
EDGES = (8.0, 22.0, 105.0, 123.0, 178.0, 196.0)


def segment_at(x: float, y: float, edges: Sequence[float] = EDGES) -> Segment:
    number = CLOCKWISE[round(math.atan2(x, y) / WEDGE) % len(CLOCKWISE)]
    return beds_outwards(number)[bisect_left(edges, math.hypot(x, y))]


def beds_outwards(number: int) -> tuple[Segment, ...]:
    return DB, SB, INNER[number], TRIPLE[number], OUTER[number], DOUBLE[number], MISS


def aim_point(segment: Segment) -> tuple[float, float]:
    """Return the middle of a bed."""
    if segment is DB:
        return 0.0, 0.0
    if segment is MISS:
        return 0.0, 2 * EDGES[-1]
    ring = ring_from_bull(segment)
    radius = (EDGES[ring - 1] + EDGES[ring]) / 2
    angle = 0.0 if segment is SB else CLOCKWISE.index(segment.number) * WEDGE
    return radius * math.sin(angle), radius * math.cos(angle)


def ring_from_bull(segment: Segment) -> int:
    """Return the ring's index, from 0 for the inner bull to 6 for a miss.

    A single of no stated ring counts as the outer one.
    """
    ring = "outer_single" if segment.ring == "single" else segment.ring
    return (*RINGS, "miss").index(ring)


def patches_of(segment: Segment, size: float) -> list[tuple[float, float, float]]:
    """Cut a bed into patches about `size` mm across, and return the x, y and area of each."""
    if segment.ring == "single":
        return patches_of(INNER[segment.number], size) + patches_of(OUTER[segment.number], size)
    ring = ring_from_bull(segment)
    inside, outside = (0.0, *EDGES)[ring : ring + 2]
    is_bull = segment.number == BULL
    arc, middle = (math.tau, 0.0) if is_bull else (WEDGE, CLOCKWISE.index(segment.number) * WEDGE)
    bands = max(2, round((outside - inside) / size))
    depth = (outside - inside) / bands
    patches = []
    for band in range(bands):
        radius = inside + (band + 0.5) * depth
        count = max(4 if is_bull else 2, round(radius * arc / size))
        for place in range(count):
            angle = middle + arc * ((place + 0.5) / count - 0.5)
            area = depth * radius * arc / count
            patches.append((radius * math.sin(angle), radius * math.cos(angle), area))
    return patches


def throw_at(target: Segment, spread: float, random: Random) -> tuple[float, float]:
    """Return where a simulated dart lands. `spread` is the standard deviation on each axis."""
    x, y = aim_point(target)
    return round(random.gauss(x, spread), 1), round(random.gauss(y, spread), 1)
