"""Where the beds lie on a 15.5 inch soft-tip board, in mm from the bull with y up.

No maker publishes a drawing: the inner radii are estimates, good to about 3 mm.
"""

import math
from bisect import bisect_left
from random import Random

from boardd.protocol.segments import DB, DOUBLE, INNER, MISS, OUTER, SB, TRIPLE, Segment

CLOCKWISE = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)
WEDGE = math.tau / len(CLOCKWISE)

# The outer edge of each ring, from the middle out.
_RINGS = ("inner_bull", "outer_bull", "inner_single", "triple", "outer_single", "double")
_EDGES = (8.0, 22.0, 105.0, 123.0, 178.0, 196.0)


def segment_at(x: float, y: float) -> Segment:
    number = CLOCKWISE[round(math.atan2(x, y) / WEDGE) % len(CLOCKWISE)]
    outwards = (DB, SB, INNER[number], TRIPLE[number], OUTER[number], DOUBLE[number], MISS)
    return outwards[bisect_left(_EDGES, math.hypot(x, y))]


def aim_point(segment: Segment) -> tuple[float, float]:
    """The middle of a bed. A single of no stated ring is the outer one, which is larger."""
    if segment is DB:
        return 0.0, 0.0
    if segment is MISS:
        return 0.0, 2 * _EDGES[-1]
    ring = _RINGS.index("outer_single" if segment.ring == "single" else segment.ring)
    radius = (_EDGES[ring - 1] + _EDGES[ring]) / 2
    angle = 0.0 if segment is SB else CLOCKWISE.index(segment.number) * WEDGE
    return radius * math.sin(angle), radius * math.cos(angle)


def throw_at(target: Segment, spread: float, random: Random) -> tuple[float, float]:
    """Where a dart lands, for an arm with this standard deviation on each axis."""
    x, y = aim_point(target)
    return round(random.gauss(x, spread), 1), round(random.gauss(y, spread), 1)
