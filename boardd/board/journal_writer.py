"""Writes a session's steps to the journal, however long the disk takes."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable

from boardd.board.listener import SavedEvent
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.store import GameTransition, Row, Store, id_key
from boardd.protocol.commands import CommandId
from boardd.protocol.segments import Segment

log = logging.getLogger(__name__)

SAVE_AGAIN_SECONDS = 0.5


class JournalWriter:
    def __init__(
        self, board: str, session: Session, journal: Journal, on_fault: Callable[[], None]
    ) -> None:
        self.fault: str | None = None
        self.saved_seq = session.seq
        # This is the last event that the broker has. It is saved along with the next step.
        self.delivered_seq = 0
        self.latest_commit_seconds = 0.0
        self._board = board
        self._session = session
        self._journal = journal
        self._on_fault = on_fault

    def save(
        self, step: Step, transition: GameTransition | None, command_id: CommandId | None
    ) -> Awaitable[list[SavedEvent]]:
        """Start saving a step at once, so that the caller can work before awaiting the result."""
        session = self._session
        now, events = round(time.time(), 3), []
        for event in step.events:
            event.time = now
            events.append(SavedEvent(event, event.model_dump_json()))
        row = Row(
            self._board,
            step.events[0].seq,
            session.seq,
            session.state_seq,
            session.game_id,
            id_key(command_id),
            step.stored,
            "\n".join(event.json for event in events),
            self.delivered_seq,
        )
        return self._until_saved(
            self._journal.call(self._append, row, transition), row, transition, events
        )

    def note_stuck(self, beds: list[Segment]) -> None:
        """Save the stuck beds in the background.

        A failure is dropped, as the next dart reports it.
        """
        saving = self._journal.call(Store.save_stuck_beds, self._board, beds)
        saving.add_done_callback(asyncio.Future.exception)

    def _append(self, store: Store, row: Row, transition: GameTransition | None) -> None:
        """Run on the journal's thread, so that no wait in its queue is timed."""
        began = time.perf_counter()
        store.append(row, transition)
        self.latest_commit_seconds = time.perf_counter() - began

    async def _until_saved(
        self,
        attempt: Awaitable[None],
        row: Row,
        transition: GameTransition | None,
        events: list[SavedEvent],
    ) -> list[SavedEvent]:
        while True:
            try:
                await attempt
                break
            except sqlite3.Error as error:
                if not self.fault:
                    log.error("%s: cannot save (%s); play waits until it can", self._board, error)
                self._set_fault(str(error))
                await asyncio.sleep(SAVE_AGAIN_SECONDS)
                attempt = self._journal.call(self._append, row, transition)
        if self.fault:
            log.info("%s: saving again", self._board)
            self._set_fault(None)
        self.saved_seq = row.last_seq
        return events

    def _set_fault(self, fault: str | None) -> None:
        self.fault = fault
        self._on_fault()
