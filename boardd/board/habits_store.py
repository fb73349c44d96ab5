"""Keeps what the referee has learned, and what it may still revise, across a restart."""

import asyncio
import json
import time
from contextlib import suppress

from pydantic import NonNegativeFloat, TypeAdapter

from boardd.engine.referee.referee import Referee
from boardd.engine.referee.room import Room
from boardd.engine.session.session import Session
from boardd.journal.journal import Journal
from boardd.journal.store import Store

# Saving more often would add to each dart's writes. A restart reads the latest signals again.
STEPS_BETWEEN_SAVES = 30
# After a longer pause, or with a clock that was set back, the last signal's time says nothing.
LONGEST_PAUSE_SECONDS = 60


class HabitsStore:
    def __init__(self, board: str, journal: Journal) -> None:
        self._board = board
        self._journal = journal
        self._steps = 0

    async def restore(self, referee: Referee, session: Session) -> None:
        room = referee.home
        if not room.settings.takeout_seconds:
            return
        if stored := await self._journal.call(Store.habits, self._board):
            # Habits can be learned again, so damaged ones stop nothing.
            with suppress(ValueError):
                shared = TypeAdapter(dict[str, tuple[NonNegativeFloat, float]]).validate_json(
                    stored
                )
                room.judge.use_habits(room.judge.habits.with_shared(shared))
        pause = None
        if session.sheet and (judgements := session.sheet.revisable.get(room.name)):
            seq = judgements[-1].origin
            [event] = await self._journal.call(Store.events, self._board, seq - 1, 1)
            with suppress(ValueError, LookupError):
                pause = time.time() - json.loads(event.json)["time"]
        is_recent = pause is not None and 0 < pause < LONGEST_PAUSE_SECONDS
        if not is_recent:
            room.judge.use_habits(room.judge.habits.faded())
        referee.recall(time.monotonic(), pause if is_recent else None)

    def note_step(self, room: Room) -> None:
        self._steps += 1
        if self._steps % STEPS_BETWEEN_SAVES == 0:
            self.save(room)

    def save(self, room: Room) -> None:
        """Save the habits in the background. A failure is dropped, as the next dart reports it."""
        if room.settings.takeout_seconds and self._steps:
            habits = json.dumps(room.judge.habits.shared())
            saving = self._journal.call(Store.save_habits, self._board, habits)
            saving.add_done_callback(asyncio.Future.exception)
