"""Finding the bytes that only count packets, in the traffic of a board that nobody documented."""

from collections.abc import Sequence
from itertools import pairwise

from boardd.drivers.codes import ANY_BYTE

WIDEST_COUNTER = 4


def counter_mask(taps: Sequence[str], others: Sequence[str]) -> str:
    """Return a mask with `??` for the counter. `taps` are in order, the first two on one bed."""
    if len(taps) < 2 or len(taps[0]) != len(taps[1]):
        return ""
    packets, extras = (
        [bytes.fromhex(code[2:]) for code in codes if len(code) == len(taps[0])]
        for codes in (taps, others)
    )
    places = range(len(packets[0]))

    def takes_the_carry(high: int, low: int) -> bool:
        return (
            high in places
            and all(a[high] == b[high] or b[low] < a[low] for a, b in pairwise(packets))
            and {each[high] for each in extras} <= {each[high] for each in packets}
        )

    hidden = {place for place in places if packets[0][place] != packets[1][place]}
    # A counter's high bytes stand still for a long while, and may lie on either side.
    for start, step in [(start, step) for start in hidden for step in (-1, 1)]:
        for low in range(start, start + step * (WIDEST_COUNTER - 1), step):
            if not takes_the_carry(low + step, low):
                break
            hidden.add(low + step)
    return "0x" + "".join(ANY_BYTE if place in hidden else "00" for place in places)
