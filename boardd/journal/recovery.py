"""Rebuilding games from the journal. These block."""

import logging
from collections.abc import Callable
from functools import cache
from random import SystemRandom

from pydantic import TypeAdapter

from boardd.engine.session.entries import Entry
from boardd.engine.session.scoresheet import Games, Scoresheet
from boardd.engine.session.session import Session
from boardd.journal.store import Store
from boardd.protocol.commands import Resume, Start
from boardd.protocol.errors import BoarddError, Refusal

log = logging.getLogger(__name__)


class UnreadableEntry(BoarddError):
    """The journal holds something that boardd never wrote."""


@cache
def entry_reader() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


def _read_game(
    store: Store, board: str, game_id: int, limit: int = -1
) -> tuple[Start, list[tuple[int, Entry]]]:
    if not (stored := store.entries(board, game_id, limit)):
        raise Refusal(f"there is no game {game_id} on {board}", "invalid")
    try:
        (_, start), *rest = stored
        entries = [(seq, entry_reader().validate_json(stored)) for seq, stored in rest]
        return Start.model_validate_json(start), entries
    except ValueError:
        raise UnreadableEntry(f"an entry of game {game_id} on {board} cannot be read") from None


def restore_game(
    store: Store, games: Games, board: str, game_id: int, between: Callable[[], None] | None = None
) -> Scoresheet:
    start, entries = _read_game(store, board, game_id)
    try:
        sheet = Scoresheet(games, start, game_id)
        for seq, entry in entries:
            if not isinstance(entry, Resume):
                sheet.apply(entry, seq)
            if between:
                between()
    except Exception as error:
        raise Refusal(f"game {game_id} cannot be restored: {error}", "internal") from None
    return sheet


def restore_session(store: Store, games: Games, board: str) -> Session:
    head = store.head(board)
    session = Session(games, SystemRandom())
    session.seq, session.state_seq = head.seq, head.state_seq
    if last_game := store.last_game(board):
        session.last_start, _ = _read_game(store, board, last_game, limit=1)
    try:
        session.sheet = restore_game(store, games, board, head.game) if head.game else None
    except Refusal as refusal:
        # Its plugin may have been removed. The board is still of use, and the game stays on disk.
        log.error("%s: %s", board, refusal)
    return session
