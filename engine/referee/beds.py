"""How likely a bed is to be hit by a dart, and how likely to be pressed by a stray hand."""

import math
from collections import deque
from functools import cache
from operator import itemgetter

from boardd.engine.referee import assumptions as assume
from boardd.protocol.geometry import aim_point, patches_of
from boardd.protocol.segments import MISS, SEGMENTS, Segment

PATCH_MM = 30

Chances = dict[Segment, float]


class Beds:
    """Predicts a dart's bed from the latest darts, and a stray press from the latest strays."""

    def __init__(self) -> None:
        # For each of the latest darts, this has the chance of each bed if the aim is the same.
        self._groups: deque[Chances] = deque(maxlen=assume.LATEST_DARTS)
        self._strays: deque[Segment] = deque(maxlen=assume.LATEST_STRAYS)

    def note_dart(self, bed: Segment) -> None:
        self._groups.append(_group_around(bed))

    def note_stray(self, bed: Segment) -> None:
        self._strays.append(bed)

    def if_thrown(self, bed: Segment) -> float:
        near = sum(map(itemgetter(bed), self._groups))
        return (near + assume.NEW_AIM / assume.BEDS_AIMED_AT) / (len(self._groups) + assume.NEW_AIM)

    def if_stray(self, bed: Segment) -> float:
        anywhere = assume.STRAY_AS_A_MISS if bed is MISS else 1 / assume.BEDS_OF_STRAYS
        weight = assume.NEW_STRAY
        return (self._strays.count(bed) + weight * anywhere) / (len(self._strays) + weight)


@cache
def at_target(target: Segment, bed: Segment) -> float:
    """Return the chance that a dart lands in `bed`, if it is thrown where the game says."""
    return _lands_in(bed, target, assume.TARGET_MM)


@cache
def _group_around(earlier: Segment) -> Chances:
    """Return the chance that a dart lands in each bed, if one with the same aim hit `earlier`."""
    chances = {}
    for bed in SEGMENTS:
        beside = 0 if MISS in (earlier, bed) else _lands_in(bed, earlier, assume.GROUP_MM)
        chances[bed] = assume.SAME_BED * (earlier is bed) + (1 - assume.SAME_BED) * beside
    return chances


def _lands_in(bed: Segment, aim: Segment, spread: float) -> float:
    (x, y), variance = aim_point(aim), spread**2
    mass = sum(
        area * math.exp(-((px - x) ** 2 + (py - y) ** 2) / (2 * variance))
        for px, py, area in _patches(bed)
    )
    return mass / (math.tau * variance)


@cache
def _patches(bed: Segment) -> list[tuple[float, float, float]]:
    return patches_of(bed, PATCH_MM)
