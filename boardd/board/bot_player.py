"""Plays for the bots on a board, at a person's pace."""

import asyncio
from collections.abc import Callable
from random import Random

from boardd.board.listener import BoardListener, SavedEvent
from boardd.engine.analysis.bots import next_move
from boardd.engine.analysis.ratings import spread_of
from boardd.engine.session.entries import ByBot
from boardd.engine.session.session import Session
from boardd.protocol.events import Revised

# These delays are multiples of `bot_seconds`. A bot waits longer after a person's turn, so that
# they can read their score, and longer still after an undo, so that they can undo again.
AFTER_A_PERSON = 2
AFTER_AN_UNDO = 8


class BotPlayer(BoardListener):
    def __init__(self, session: Session, bot_seconds: float, on_due: Callable[[int], None]) -> None:
        """`on_due` is called with the state's `seq` when a bot should move in that state."""
        self._session = session
        self.bot_seconds = bot_seconds
        self._on_due = on_due
        self._random = Random()
        self._timer: asyncio.TimerHandle | None = None
        self._seen_seq = -1

    def on_events(self, events: list[SavedEvent]) -> None:
        session = self._session
        if session.state_seq == self._seen_seq:
            return
        self._seen_seq = session.state_seq
        self.stop()
        sheet = session.sheet
        if not sheet or not sheet.bots or session.phase == "finished":
            return
        thrower = sheet.match.game.turn.player
        if thrower in sheet.bots or sheet.match.due.player in sheet.bots:
            is_undoing = any(isinstance(e, Revised) and e.type == "undo" for e, _ in events)
            paces = AFTER_AN_UNDO if is_undoing else 1 if thrower in sheet.bots else AFTER_A_PERSON
            self._wake_in(paces * self.bot_seconds)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def move(self, seq: int, doubt_seconds: float) -> ByBot | None:
        """Return the bot's move, or None if it should wait or the game has left the state `seq`."""
        if self._session.state_seq != seq or not (sheet := self._session.sheet):
            return None
        if doubt_seconds:
            self._wake_in(min(doubt_seconds, self.bot_seconds or doubt_seconds))
            return None
        game = sheet.match.game
        spread = spread_of(sheet.bots.get(game.turn.player, 1), game.discipline())
        return ByBot(next_move(sheet.match, spread, self._random))

    def _wake_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, self._on_due, self._session.state_seq)
