"""Rebuilding games from the journal. These run on the journal's thread."""

import logging
from functools import cache
from random import SystemRandom

from pydantic import TypeAdapter, ValidationError

from boardd.engine.entries import Entry
from boardd.engine.scoresheet import Games, Scoresheet
from boardd.engine.table import Table
from boardd.journal.store import Store
from boardd.protocol.commands import Resume, Start
from boardd.protocol.errors import Refusal

log = logging.getLogger(__name__)


@cache
def _entry_reader() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


def restore_game(store: Store, games: Games, board: str, game_id: int) -> Scoresheet:
    (_, start), *rest = store.entries(board, game_id)
    try:
        sheet = Scoresheet(games, Start.model_validate_json(start), game_id)
        for seq, stored in rest:
            entry = _entry_reader().validate_json(stored)
            if not isinstance(entry, Resume):
                sheet.apply(entry, seq)
    except Exception as error:
        raise Refusal(f"game {game_id} cannot be restored: {error}", "internal") from None
    return sheet


def restore_table(store: Store, games: Games, board: str) -> Table:
    head = store.head(board)
    table = Table(games, SystemRandom())
    table.seq, table.state_seq = head.seq, head.state_seq
    try:
        if last_game := store.last_game(board):
            [(_, start)] = store.entries(board, last_game, limit=1)
            table.last_start = Start.model_validate_json(start)
        if head.game:
            table.sheet = restore_game(store, games, board, head.game)
    except (Refusal, ValidationError) as error:
        # Its plugin may have been removed. The board is still of use, and the game stays on disk.
        log.error("%s: %s", board, error)
    return table
