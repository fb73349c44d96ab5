"""The length of a string around a group of darts.

A soft-tip board gives only beds, so the length is estimated. Darts aimed at one spot lie in the
parts of their beds that are nearest to each other: the estimate fits a round cloud to the beds,
takes each dart to be where that cloud and its bed overlap, and adds for the doubt that is left.

Stored games are scored again with this, so its results must not change.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from boardd.engine.match.turn import Thrown
from boardd.protocol.geometry import aim_point, patches_of
from boardd.protocol.segments import Segment

MM_PER_INCH = 25.4
PATCH_MM = 14
FITTING_PASSES = 6
# This many square mm are added to a group's scatter, as nobody throws six darts into one hole.
LEAST_SCATTER = 288
# The string's square grows by this many times the variance of a dart's place, as simulated.
STRING_PER_DOUBT = 35

Place = Segment | tuple[float, float]


def length_of(darts: Sequence[Thrown]) -> tuple[float, bool]:
    """Return the string's length in inches, and whether that is an estimate."""
    places = [_place_of(dart) for dart in darts]
    if len(places) < 2:
        return 0, False
    points = [complex(*place) for place in places if isinstance(place, tuple)]
    if len(points) == len(places):
        # Without this rounding, a float's error could push an exact half inch up to the next.
        return round(_perimeter(points) / MM_PER_INCH, 6), False
    return round(_estimate(tuple(sorted(places, key=str))) / MM_PER_INCH, 1), True


def worst_of(darts: Sequence[Thrown]) -> Thrown:
    """Return the dart whose removal shortens the string most. A bed stands for its middle."""
    places = {dart: _place_of(dart) for dart in darts}
    points = {
        dart: complex(*(place if isinstance(place, tuple) else aim_point(place)))
        for dart, place in places.items()
    }
    return min(
        darts,
        key=lambda dart: round(_perimeter(points[other] for other in darts if other != dart), 6),
    )


def _place_of(dart: Thrown) -> Place:
    return dart.segment if dart.x is None or dart.y is None else (dart.x, dart.y)


def _perimeter(points: Iterable[complex]) -> float:
    """Return the perimeter of the points' convex hull, found by Andrew's monotone chain."""
    ordered = sorted(set(points), key=lambda point: (point.real, point.imag))
    length = 0.0
    for run in (ordered, ordered[::-1]):
        chain: list[complex] = []
        for point in run:
            while (
                len(chain) > 1
                and ((chain[-1] - chain[-2]).conjugate() * (point - chain[-1])).imag <= 0
            ):
                chain.pop()
            chain.append(point)
        length += sum(abs(end - start) for start, end in pairwise(chain))
    return length


@lru_cache(maxsize=4096)
def _estimate(places: tuple[Place, ...]) -> float:
    counts = Counter(places)
    darts = len(places)
    centre, variance = 0j, math.inf
    for _ in range(FITTING_PASSES):
        fits = [(count, *_fit(place, centre, variance)) for place, count in counts.items()]
        centre = sum(count * point for count, point, _ in fits) / darts
        doubt = sum(count * spread for count, _, spread in fits)
        scatter = sum(count * abs(point - centre) ** 2 for count, point, _ in fits)
        variance = (scatter + doubt + LEAST_SCATTER) / (2 * darts)
    string = _perimeter(point for _, point, _ in fits)
    return math.sqrt(string**2 + STRING_PER_DOUBT * doubt / darts)


def _fit(place: Place, centre: complex, variance: float) -> tuple[complex, float]:
    """Return where a dart most likely lies, and its mean squared distance from there."""
    if isinstance(place, tuple):
        return complex(*place), 0
    total = squares = 0.0
    moment = 0j
    for point, area in _patches(place):
        distance = abs(point - centre) ** 2
        weight = area * math.exp(distance / variance / -2)
        total += weight
        moment += weight * point
        squares += weight * distance
    mean = moment / total
    return mean, squares / total - abs(mean - centre) ** 2


@cache
def _patches(segment: Segment) -> list[tuple[complex, float]]:
    return [(complex(x, y), area) for x, y, area in patches_of(segment, PATCH_MM)]
