"""What the next dart would be worth in each bed of a segment board."""

from functools import cache, lru_cache

from boardd.engine.games.popdarts.layout import STACKING_RINGS, ZONE_OF_RING
from boardd.engine.games.popdarts.round import Round
from boardd.engine.games.popdarts.scoring import BONUS, CLOSEST, SHOTS, UPRIGHT
from boardd.engine.words import counted
from boardd.protocol.geometry import ring_from_bull
from boardd.protocol.segments import DB, DOUBLE, INNER, MISS, OUTER, SB, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Zone

# These are in order from the middle out.
BEDS = (DB, SB, *INNER.values(), *TRIPLE.values(), *OUTER.values(), *DOUBLE.values())
INSTANT_WIN = [Zone(effect="gain", label="Instant Win", segments=[DB])]


def stacks_in(now: Round) -> dict[Segment, int]:
    """Return each bed in which the next dart would stack, with the worth of its top dart."""
    return {
        dart.thrown.segment: points
        for dart, (_, points) in zip(now.darts, now.valued(), strict=True)
        if not dart.is_dead and dart.thrown.segment.ring in STACKING_RINGS
    }


def zones_of(now: Round) -> list[Zone]:
    if now.format == "board-play":
        return _board_play_zones()
    standing = (dart.thrown.segment for dart in now.darts if not dart.is_dead)
    nearest = min(map(ring_from_bull, (MISS, *standing)))
    return _marker_zones(nearest, tuple(stacks_in(now).items()))


@cache
def _board_play_zones() -> list[Zone]:
    return _grouped({bed: counted(ZONE_OF_RING.get(bed.ring, 1), "point") for bed in BEDS})


@lru_cache(256)
def _marker_zones(nearest: int, stacks: tuple[tuple[Segment, int], ...]) -> list[Zone]:
    """`nearest` is the innermost ring that holds a dart."""
    labels = {bed: f"Stack: {2 * points}" for bed, points in stacks}
    for bed, label in _unstacked_labels(nearest).items():
        labels.setdefault(bed, label)
    return _grouped(labels)


@cache
def _unstacked_labels(nearest: int) -> dict[Segment, str]:
    def label(bed: Segment) -> str:
        ring = ring_from_bull(bed)
        if bed is DB:
            return f"On top: {SHOTS['on_top']}"
        if bed is SB:
            return f"Kiss: {(CLOSEST if ring < nearest else UPRIGHT) + BONUS}"
        if ring == nearest:
            # That depends on where in the bed it lands, or on the sides' other darts.
            return "Maybe closest"
        return f"Closest: {CLOSEST}" if ring < nearest else counted(UPRIGHT, "point")

    return {bed: label(bed) for bed in BEDS}


def _grouped(labels: dict[Segment, str]) -> list[Zone]:
    if labels[INNER[20]] == labels[OUTER[20]]:
        # Naming both singles at once keeps the state small.
        labels = {
            SINGLE[bed.number] if "single" in bed.ring else bed: label
            for bed, label in labels.items()
        }
    beds_of: dict[str, list[Segment]] = {}
    for bed, label in labels.items():
        beds_of.setdefault(label, []).append(bed)
    return [Zone(effect="gain", label=label, segments=beds) for label, beds in beds_of.items()]
