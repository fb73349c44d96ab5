"""Pieces of the sentences that games write for people to read or hear."""

from collections.abc import Sequence

from boardd.protocol.segments import BULL, DB, MISS, SB, Segment

NAMES = {MISS: "miss", SB: "outer bull", DB: "bull"}
# During a takeout, the coming turn's prompt follows this.
PULL_THEN = "Pull the darts, then "
RINGS = {1: "", 2: "double ", 3: "treble "}


def spoken(bed: Segment) -> str:
    """Return a bed as players say it, such as "treble 20"."""
    return NAMES.get(bed) or f"{RINGS[bed.multiplier]}{bed.number}"


def spoken_number(number: int) -> str:
    """Return "20", or "the bull"."""
    return "the bull" if number == BULL else str(number)


def who_hit(player: str, bed: Segment) -> str:
    """Return how a recap begins: "Ann hit single 20", "Ann hit the bull" or "Ann missed"."""
    if bed is MISS:
        return f"{player} missed"
    before = "the " if bed.number == BULL else "single " if bed.multiplier == 1 else ""
    return f"{player} hit {before}{spoken(bed)}"


def for_worth(bed: Segment, points: int) -> str:
    """Return " for 60" to follow a bed's name, or nothing if that name has said it already."""
    return "" if points == bed.number != BULL else f" for {points}"


def counted(number: int, thing: str, things: str = "") -> str:
    """Return "1 mark" or "2 marks". Give `things` if the plural is not made with an s."""
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Return "20, 19 and 18", or with another word before the last."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
