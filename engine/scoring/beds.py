"""The beds as zones name them, where `S20` stands for both singles."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from boardd.protocol.segments import BULL, DB, DOUBLE, NUMBERS, SB, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Zone

BEDS_OF = {number: (SINGLE[number], DOUBLE[number], TRIPLE[number]) for number in NUMBERS} | {
    BULL: (SB, DB)
}
BEDS = tuple(bed for beds in BEDS_OF.values() for bed in beds)

# This is a zone's effect and label.
Meaning = tuple[Literal["gain", "harm"], str]


def zones_by(
    meaning_of: Callable[[Segment], Meaning | None], beds: Iterable[Segment]
) -> list[Zone]:
    """Return a zone for each meaning that the beds have. A bed with none is left out."""
    grouped: dict[Meaning, list[Segment]] = defaultdict(list)
    for bed in beds:
        if meaning := meaning_of(bed):
            grouped[meaning].append(bed)
    return [
        Zone(effect=effect, label=label, segments=segments)
        for (effect, label), segments in grouped.items()
    ]
