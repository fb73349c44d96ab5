"""A dart each at the bull, which decides the toss and who recovers a fumble."""

import math
from functools import cache
from typing import Literal, NamedTuple

from boardd.engine.games.football.outcomes import Kind, Play
from boardd.engine.match.turn import Thrown
from boardd.protocol.geometry import ring_from_bull, segment_at
from boardd.protocol.segments import DB, SB, SEGMENTS, Segment
from boardd.protocol.state import Zone

# This is how the second dart compares with the first.
Verdict = Literal["nearer", "level", "further"]

IN_THE_BULL = ring_from_bull(SB)
# An entered dart that misses the bull is put in this ring, so that a nearer one misses it too.
ENTERED_MISS = IN_THE_BULL + 2
RINGS_FURTHER = {"nearer": -1, "level": 0, "miss": 1}


class Landing(NamedTuple):
    ring: int  # Rings are counted outwards from the inner bull.
    mm: float | None = None  # This is the distance from the centre, where it is known.

    @classmethod
    def of_dart(cls, dart: Thrown) -> "Landing":
        if dart.x is None or dart.y is None:
            return cls(ring_from_bull(dart.segment))
        bed = segment_at(dart.x, dart.y) if dart.segment.ring == "single" else dart.segment
        return cls(ring_from_bull(bed), math.hypot(dart.x, dart.y))

    @classmethod
    def of_entry(cls, kind: Kind, first: "Landing | None") -> "Landing":
        """A scorekeeper places the second dart by the first, wherever that was."""
        if kind == "bull":
            return cls(IN_THE_BULL)
        return cls(first.ring + RINGS_FURTHER[kind] if first else ENTERED_MISS)

    @property
    def is_bull(self) -> bool:
        return self.ring <= IN_THE_BULL

    def against(self, first: "Landing") -> Verdict:
        """Positions decide where both are known, and otherwise rings do."""
        gap = self.ring - first.ring if self.mm is None or first.mm is None else self.mm - first.mm
        return "nearer" if gap < 0 else "further" if gap else "level"


@cache
def zones_for(play: Play, ring_to_beat: int | None) -> list[Zone] | None:
    """Return the beds that would settle it. No first dart settles a toss."""
    prize = "the toss" if play == "toss" else "the ball"
    if ring_to_beat is None:
        bulls = Zone(effect="gain", label=f"Wins {prize}", segments=[DB, SB])
        return None if play == "toss" else [bulls]
    rings: dict[Segment, int] = {
        bed: ring_from_bull(bed) for bed in SEGMENTS if bed.ring not in ("single", "miss")
    }
    inside = [bed for bed, ring in rings.items() if ring < ring_to_beat]
    outside = [bed for bed, ring in rings.items() if ring > ring_to_beat]
    zones = (
        Zone(effect="gain", label=f"Wins {prize}", segments=inside),
        Zone(effect="harm", label=f"Loses {prize}", segments=outside),
    )
    return [zone for zone in zones if zone.segments]
