"""Rebuilding games from the journal. These block."""

import logging
from collections.abc import Callable
from random import SystemRandom

from boardd.engine.session.scoresheet import Games, Scoresheet
from boardd.engine.session.session import Session
from boardd.engine.session.storage import UnreadableEntry, load_start, restore_sheet
from boardd.journal.store import Store
from boardd.protocol.errors import Refusal

log = logging.getLogger(__name__)


def restore_game(
    store: Store, games: Games, board: str, game_id: int, between: Callable[[], None] = lambda: None
) -> Scoresheet:
    if not (rows := store.entries(board, game_id)):
        raise Refusal(f"there is no game {game_id} on {board}", "invalid")
    try:
        return restore_sheet(games, game_id, rows, between)
    except UnreadableEntry:
        raise
    except Exception as error:
        raise Refusal(f"game {game_id} cannot be restored: {error}", "internal") from None


def restore_session(store: Store, games: Games, board: str) -> Session:
    head = store.head(board)
    session = Session(games, SystemRandom())
    session.seq, session.state_seq = head.seq, head.state_seq
    if last_game := store.last_game(board):
        [(_, start)] = store.entries(board, last_game, limit=1)
        session.last_start = load_start(start)
    try:
        session.sheet = restore_game(store, games, board, head.game) if head.game else None
    except Refusal as refusal:
        # Its plugin may have been removed. The board is still of use, and the game stays on disk.
        log.error("%s: %s", board, refusal)
    return session
