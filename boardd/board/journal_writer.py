"""Writes a session's steps to the journal, however long the disk takes."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable

from boardd.board.disk_writer import DiskWriter
from boardd.board.listener import SavedEvent
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.store import GameTransition, Row, Store, id_key
from boardd.protocol.commands import CommandId
from boardd.protocol.segments import Segment


class JournalWriter(DiskWriter):
    def __init__(
        self, board: str, session: Session, journal: Journal, on_fault: Callable[[], None]
    ) -> None:
        super().__init__(board, "play waits until it can", on_fault)
        self.saved_seq = session.seq
        # This is the last event that the broker has. It is saved along with the next step.
        self.delivered_seq = 0
        self.latest_commit_seconds = 0.0
        self._session = session
        self._journal = journal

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
        try:
            await attempt
        except sqlite3.Error as error:
            await self._retry(error, lambda: self._journal.call(self._append, row, transition))
        self.saved_seq = row.last_seq
        return events
