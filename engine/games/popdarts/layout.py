"""Popdarts on a segment board, where the bull is the Marker."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from boardd.engine.games.popdarts.scoring import Format, Lie
from boardd.engine.match.turn import Thrown
from boardd.protocol.geometry import ring_from_bull
from boardd.protocol.segments import DB, MISS, SB, Segment

ZONE_OF_RING: dict[str, Literal[6, 3, 1]] = {
    "inner_bull": 6,
    "outer_bull": 6,
    "inner_single": 3,
    "triple": 3,
}
# These beds are so small that a second dart in one counts as standing on the first.
STACKING_RINGS = ("inner_bull", "outer_bull", "triple", "double")
# The whole round is scored again after each dart. There are few distinct lies, so they are cached.
_lie = cache(Lie)


class BoardDart(NamedTuple):
    side: int
    thrown: Thrown
    void: bool  # A fault or a try for the Instant Win has made it worthless.

    @property
    def is_dead(self) -> bool:
        return self.void or self.thrown.segment is MISS


def lies_of(darts: Sequence[BoardDart], game_format: Format) -> list[Lie]:
    if game_format == "board-play":
        return [
            _lie(
                side=dart.side,
                dead=dart.is_dead,
                zone=ZONE_OF_RING.get(dart.thrown.segment.ring, 1),
            )
            for dart in darts
        ]
    below: dict[int, int] = {}
    top_of: dict[Segment, int] = {}
    for index, dart in enumerate(darts):
        bed = dart.thrown.segment
        if not dart.is_dead and bed.ring in STACKING_RINGS:
            if bed in top_of:
                below[index] = top_of[bed]
            top_of[bed] = index
    standing = {n: dart for n, dart in enumerate(darts) if not dart.is_dead and n not in below}
    closest = _closest(standing)
    return [
        _lie(
            side=dart.side,
            dead=dart.is_dead,
            on=below.get(index),
            on_top=index in standing and dart.thrown.segment is DB,
            kiss=index in standing and dart.thrown.segment is SB,
            closest=index == closest,
        )
        for index, dart in enumerate(darts)
    ]


def _closest(darts: dict[int, BoardDart]) -> int | None:
    """Return the index of the closest dart.

    In a tie the sides' next-closest darts decide. If those are all level too, none is closest.
    """
    has_positions = all(dart.thrown.x is not None for dart in darts.values())
    by_side: dict[int, list[tuple[float, int]]] = {}
    for index, (side, (_, segment, x, y), _) in darts.items():
        distance = math.hypot(x or 0, y or 0) if has_positions else ring_from_bull(segment)
        by_side.setdefault(side, []).append((distance, index))
    ranked = sorted(
        ([*sorted(distance for distance, _ in own), math.inf], min(own)[1])
        for own in by_side.values()
    )
    is_level = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return ranked[0][1] if ranked and not is_level else None
