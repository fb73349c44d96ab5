"""Packs a match so far into a short text, from which another board can go on with it."""

import json
import zlib
from base64 import b64decode, b64encode

from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.storage import NOTHING, restore_sheet
from boardd.journal.store import Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.competition_calls import MAX_PROGRESS_LENGTH
from boardd.protocol.errors import Refusal

MAX_UNPACKED_BYTES = 2 * 1024 * 1024


def pack(store: Store, board: str, game_id: int) -> str | None:
    """Return None if the match is too long."""
    rows = [row for row in store.entries(board, game_id) if row[1] != NOTHING]
    packed = b64encode(zlib.compress(json.dumps(rows).encode())).decode()
    return packed if len(packed) <= MAX_PROGRESS_LENGTH else None


def unpack(progress: str) -> Scoresheet:
    """Play it through this daemon's rules, and refuse it if that gives other scores."""
    try:
        text = zlib.decompressobj().decompress(b64decode(progress), MAX_UNPACKED_BYTES)
        return restore_sheet(GAMES, 0, json.loads(text))
    except PLUGIN_FAULTS as error:
        raise Refusal(f"its darts so far cannot be played here ({error})") from None
