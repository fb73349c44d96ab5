"""Plays for the bots on a board, at a person's pace."""

import asyncio
import time
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from boardd.board.listener import BoardListener
from boardd.engine.analysis.bots import next_move
from boardd.engine.analysis.ratings import spread_of
from boardd.engine.session.entries import ByBot
from boardd.journal.store import StoredEvent

if TYPE_CHECKING:
    from boardd.board.board import Board

# In a bot's paces. A person gets a look at their own turn, and more time if they are undoing.
AFTER_A_PERSON = 2
AFTER_AN_UNDO = 8


class BotPlayer(BoardListener):
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._random = Random()
        self._timer: asyncio.TimerHandle | None = None
        self._seen_seq = -1

    def on_events(self, events: list[StoredEvent]) -> None:
        session = self._board.session
        if session.state_seq == self._seen_seq:
            return
        self._seen_seq = session.state_seq
        self.rest()
        sheet = session.sheet
        if not sheet or not sheet.bots or session.phase == "finished":
            return
        match = sheet.match
        thrower = match.game.turn.player
        if thrower in sheet.bots or (
            match.phase == "takeout" and match.upcoming.player in sheet.bots
        ):
            is_undoing = any('"type":"undo"' in event.json for event in events)
            paces = AFTER_AN_UNDO if is_undoing else 1 if thrower in sheet.bots else AFTER_A_PERSON
            seconds = paces * self._board.hardware.setup.bot_seconds
            move = partial(self._board.enqueue, self._move, session.state_seq)
            self._timer = asyncio.get_running_loop().call_later(seconds, move)

    def rest(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _move(self, seq: int) -> None:
        session = self._board.session
        if session.state_seq == seq and (sheet := session.sheet):
            game = sheet.match.game
            spread = spread_of(sheet.bots.get(game.turn.player, 1), game.discipline())
            move = next_move(sheet.match, spread, self._random)
            await self._board.enter(ByBot(move=move), time.monotonic())
