"""Keeps a board's history of hits, and puts the beds that have gone silent in its status."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from boardd.board.board import Board
from boardd.drivers.driver import Driver
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.runtime.bed_history import BEDS, BedHistory
from boardd.journal.store import Store
from boardd.protocol.segments import Segment
from boardd.protocol.status import silence_in_words

log = logging.getLogger(__name__)

# By then the dart's state is out, and the next dart has not come.
NOTE_AFTER_SECONDS = 0.2
# A power cut loses no more hits than this, which only delays a warning.
HITS_BETWEEN_SAVES = 500


async def watch_beds(board: Board) -> None:
    history = BedHistory()
    with suppress(sqlite3.Error):
        history = await board.journal.call(stored_history, board.name)
    await _BedWatcher(board, history).run()


def stored_history(store: Store, board: str) -> BedHistory:
    stored = store.bed_history(board)
    # A history can be learned again, so a damaged one stops nothing.
    with suppress(ValueError):
        return TypeAdapter(BedHistory).validate_json(stored) if stored else BedHistory()
    return BedHistory()


def silent_beds(history: BedHistory, driver: Driver[Any]) -> list[Segment]:
    """Leave out any bed that the board has no code for, such as an outer bull that it lacks."""
    coded = driver.beds() if history.silent and isinstance(driver, MappedDriver) else None
    return [bed for bed in BEDS if bed in history.silent and (not coded or bed in coded)]


class _BedWatcher:
    def __init__(self, board: Board, history: BedHistory) -> None:
        self._board = board
        self._history = history
        self._saved_hits = history.hits
        self._waiting: list[Segment] = []
        self._is_due = asyncio.Event()

    async def run(self) -> None:
        self._board.hardware.on_contact = self._on_contact
        self._report()
        try:
            while await self._is_due.wait():
                await asyncio.sleep(NOTE_AFTER_SECONDS)
                self._is_due.clear()
                has_changed = self._note_waiting()
                if has_changed:
                    self._report()
                if has_changed or self._history.hits - self._saved_hits >= HITS_BETWEEN_SAVES:
                    self._save()
        finally:
            self._note_waiting()
            if self._history.hits != self._saved_hits:
                self._save()

    def _on_contact(self, bed: Segment) -> None:
        self._waiting.append(bed)
        self._is_due.set()

    def _note_waiting(self) -> bool:
        """Return whether the silent beds have changed."""
        earlier = list(self._history.silent)
        for bed in self._waiting:
            self._history.note(bed)
        self._waiting.clear()
        return self._history.silent != earlier

    def _report(self) -> None:
        board = self._board
        silent = silent_beds(self._history, board.hardware.setup.driver)
        if {*silent} - {*board.status.health.silent}:
            log.warning("%s: %s", board.name, silence_in_words(silent))
        board.report_status(silent=silent)

    def _save(self) -> None:
        """Save in the background. A failure is dropped, as the next dart reports it."""
        self._saved_hits = self._history.hits
        text = to_json(self._history).decode()
        saving = self._board.journal.call(Store.save_bed_history, self._board.name, text)
        saving.add_done_callback(asyncio.Future.exception)
