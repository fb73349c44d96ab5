"""Gives a drill its best to beat as it comes on the board, so that no dart waits for it."""

import logging
from pathlib import Path

from boardd.engine.session.drills import drill_in, own_options
from boardd.engine.session.session import Session
from boardd.journal.reader import read
from boardd.records.bests import SetUp, best_to_beat

log = logging.getLogger(__name__)


async def look_up_best(board: str, session: Session, data_dir: Path) -> None:
    """Call this whenever another game has come on the board, before its state is drawn."""
    sheet = session.sheet
    if not sheet or not sheet.start.recorded or not sheet.start.players[0].has_career:
        return
    start = sheet.start
    try:
        if drill := drill_in(sheet):
            set_up = SetUp.of(start.game, own_options(sheet), drill)
            asked = (board, sheet.game_id), start.players[0].name, set_up
            session.best_to_beat = await read(data_dir, lambda store: best_to_beat(store, *asked))
    except Exception as error:
        # Neither a plugin's fault nor a damaged record may keep the game from being saved.
        log.error("%s: cannot read the personal best: %r", board, error)
