"""The daemon's task that watches the data folder, just after each dart and now and then."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.board.running import RunningBoards
from boardd.config.config import Config
from boardd.config.stored import stored_files
from boardd.journal.database import JournalError
from boardd.journal.journal import Journal
from boardd.journal.notices import (
    REPAIR_DUE,
    ask_for_repair,
    damage_reports,
    repair_due,
)
from boardd.journal.numbers import numbers_of, read_numbers, write_numbers
from boardd.journal.replacing import unused_folder
from boardd.journal.store import Store
from boardd.records.copies import mark_all_uncopied
from boardd.storage.repair import COMPANION_FILES, report_put_back
from boardd.storage.rescue import rescue, rescue_folder
from boardd.storage.restore import is_restore_due
from boardd.storage.upkeep import Upkeep
from boardd.system import tokens
from boardd.system.files import replace_whole

log = logging.getLogger(__name__)

# A dart's state and events go out first.
FOLLOW_AFTER_SECONDS = 0.005
LOOK_EVERY_SECONDS = 2.0


class Watcher(BoardListener):
    def __init__(self, config: Config, journal: Journal, boards: RunningBoards) -> None:
        self.on_put_back: Callable[[], None] = lambda: None
        self.repair_due: str | None = None  # the cause, once the daemon has to start again
        self.fault: str | None = None  # why a deleted journal cannot be put back
        self.is_rescued = False
        self.is_restore_due = False
        self._is_due = asyncio.Event()
        self._data_dir = config.data_dir.absolute()
        self._journal = journal
        self._boards = boards
        self._upkeep = Upkeep(config)
        self._noted = read_numbers(self._data_dir)
        # A board that is no longer configured keeps its numbers.
        self._names = {*(self._noted.boards if self._noted else ())}
        # These go back into a folder that was deleted, so that the links and the boards still work.
        self._settings: dict[str, bytes] = {}
        self._last_read: dict[str, bytes] = {}
        self._timer: asyncio.TimerHandle | None = None
        boards.follow(self._on_added)

    def on_events(self, events: list[SavedEvent]) -> None:
        self._upkeep.note_play()
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(FOLLOW_AFTER_SECONDS, self._follow)

    async def run(self) -> None:
        """Return when the journal is due a repair or a restore, or has been rescued."""
        self._upkeep.start()
        try:
            while True:
                self._is_due.clear()
                await self.look()
                if self.repair_due or self.is_rescued or self.is_restore_due:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_due.wait(), LOOK_EVERY_SECONDS)
        finally:
            self._upkeep.stop()

    async def look(self) -> None:
        """The daemon also calls this last of all, when it stops."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        was_put_back, damage, self.repair_due = await self._journal.call(
            lambda store: (self._keep_in_place(store), *self._read_the_folder())
        )
        if was_put_back:
            self.on_put_back()
        for board in self._boards:
            board.report_status(damage=damage, backups=self._upkeep.fault)
        if self.fault:
            # The folder may be another journal's now.
            self._upkeep.note_play()

    def _on_added(self, board: Board) -> None:
        # The journal's thread may be reading the old set.
        self._names = self._names | {board.name}
        board.add_listener(self)
        board.report_status(damage=damage_reports(self._data_dir))

    def _follow(self) -> None:
        def look_if_gone(noted: asyncio.Future[bool]) -> None:
            if not noted.exception() and not noted.result():
                self._is_due.set()

        self._timer = None
        self._journal.call(self._note_numbers).add_done_callback(look_if_gone)

    def _note_numbers(self, store: Store) -> bool:
        """Return false, and write nothing, if the journal is no longer in the folder."""
        if not self._journal.files.are_in_place():
            return False
        if (numbers := numbers_of(store, self._names)) != self._noted:
            write_numbers(self._data_dir, numbers)
            self._noted = numbers
        return True

    def _keep_in_place(self, store: Store) -> bool:
        """Return true if the journal had to be put back. This runs on the journal's thread."""
        files, fault, was_gone = self._journal.files, None, False
        if self.is_rescued:
            return False
        try:
            if was_gone := not files.are_in_place():
                self._put_back()
            elif files.has_shrunk():
                self._journal.damage = "the database has been cut short"
            elif self.fault:
                files.allow_writes()
        except (JournalError, OSError, sqlite3.Error) as error:
            fault = f"the journal has been deleted or replaced, and cannot be put back: {error}"
            if fault != self.fault:
                log.error("%s", fault)
        self.fault = fault
        # The boards report a failing disk.
        with suppress(JournalError, OSError, sqlite3.Error):
            if fault and (folder := rescue_folder()):
                rescue(store, folder, self._settings)
                self.is_rescued = True
            self._noted = read_numbers(self._data_dir)
            self._note_numbers(files.store)
        return was_gone and not fault

    def _put_back(self) -> None:
        aside = unused_folder(self._data_dir, "replaced")
        self._journal.files.put_back(aside, COMPANION_FILES)
        # Any damage that was met was in the files that have now gone.
        self._journal.damage = None
        (self._data_dir / REPAIR_DUE).unlink(missing_ok=True)
        mark_all_uncopied(self._journal.files.store)
        for name, content in self._settings.items():
            if not (self._data_dir / name).exists():
                replace_whole(self._data_dir / name, content, mode=0o600)
        report_put_back(self._data_dir, aside)

    def _read_settings(self) -> None:
        """A file is forgotten only at the second look, as it may be going with its folder."""
        read = {}
        with suppress(OSError):
            for file in (self._data_dir / tokens.FILE_NAME, *stored_files(self._data_dir)):
                with suppress(OSError):
                    read[file.name] = file.read_bytes()
        self._settings, self._last_read = self._last_read | read, read

    def _read_the_folder(self) -> tuple[list[str], str | None]:
        if self.fault:
            return [self.fault], None
        self._read_settings()
        self.is_restore_due = is_restore_due(self._data_dir)
        if self._journal.damage and not repair_due(self._data_dir):
            ask_for_repair(self._data_dir, self._journal.damage)
        return damage_reports(self._data_dir), repair_due(self._data_dir)
