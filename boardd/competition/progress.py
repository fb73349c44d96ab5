"""Packs a match so far into a short text, from which another board can go on with it."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence

from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.storage import NOTHING, dump_start, load_start, restore_sheet
from boardd.journal.store import Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.commands import Player
from boardd.protocol.competition_calls import MAX_PROGRESS_LENGTH
from boardd.protocol.errors import Refusal
from boardd.protocol.models import name_key
from boardd.records.present_names import with_players_renamed

MAX_UNPACKED_BYTES = 2 * 1024 * 1024


def pack(store: Store, board: str, game_id: int) -> str | None:
    """Return None if the match is too long, or its seed must stay off the broker."""
    rows = [row for row in store.entries(board, game_id) if row[1] != NOTHING]
    if _may_have_secrets(rows[0][1]):
        return None
    packed = b64encode(zlib.compress(json.dumps(rows).encode())).decode()
    return packed if len(packed) <= MAX_PROGRESS_LENGTH else None


def unpack(progress: str, players: Sequence[Player]) -> Scoresheet:
    """Play it through this daemon's rules, and refuse it if that gives other scores."""
    try:
        text = zlib.decompressobj().decompress(b64decode(progress), MAX_UNPACKED_BYTES)
        return restore_sheet(GAMES, 0, _renamed(json.loads(text), players))
    except PLUGIN_FAULTS as error:
        raise Refusal(f"its darts so far cannot be played here ({error})") from None


def _may_have_secrets(start: str) -> bool:
    try:
        return Scoresheet(GAMES, load_start(start), 0).match.has_secrets
    except PLUGIN_FAULTS:
        return True


def _renamed(rows: list[tuple[int, str]], players: Sequence[Player]) -> list[tuple[int, str]]:
    """Give the players their present names, or the new board would take them for new people."""
    (first_seq, first), *rest = rows
    start = load_start(first)
    pairs = list(zip(start.players, players, strict=True))
    names = {name_key(old.name): new.name for old, new in pairs}
    renamed = [
        old.model_copy(update={"name": new.name, "team": new.team, "guest": new.guest})
        for old, new in pairs
    ]
    return [
        (first_seq, dump_start(start.model_copy(update={"players": renamed}))),
        *((seq, json.dumps(with_players_renamed(json.loads(text), names))) for seq, text in rest),
    ]
