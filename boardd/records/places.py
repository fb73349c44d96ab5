"""A match's place in the history, which is the same on every daemon that has the match.

A place is a count and a checksum in one number. The count is one more than that of any match which
the daemon knew of, so no clock is needed. The checksum orders the matches of daemons that did not
know of each other's, and tells two records with one id and revision apart.
"""

import zlib

from boardd.journal.store import Store

CHECKSUM_BITS = 29
# The matches of version 4 have numbers below this until they are filed.
FIRST_PLACE = 1 << CHECKSUM_BITS
# A page reads larger numbers inexactly.
LAST_PLACE = 2**53 - 1


def place_of(count: int, seats: list[str | None], compressed: bytes) -> int:
    checksum = zlib.crc32(repr(seats).encode() + compressed) % FIRST_PLACE
    return min(count, LAST_PLACE // FIRST_PLACE) * FIRST_PLACE + checksum


def latest_count(store: Store) -> int:
    (count,) = store.database.execute(
        "SELECT max((SELECT coalesce(max(place), 0) / ?1 FROM records WHERE place NOT NULL),"
        " (SELECT coalesce(max(id), 0) FROM matches WHERE id < ?1))",
        (FIRST_PLACE,),
    ).fetchone()
    return int(count)


def received_game_id(place: int) -> int:
    """Another daemon's match is filed under this, as a board here may have its board's name."""
    return -place
