"""The work that waits until nobody plays: checking both copies, and making backups."""

import logging
import sqlite3
import threading
import time
import zlib
from pathlib import Path

from boardd.config.config import Config
from boardd.journal import checksummed, numbers
from boardd.journal.database import FILE_NAME, JournalError, connect
from boardd.journal.notices import ask_for_repair, report_damage
from boardd.journal.store import Store
from boardd.records.copies import (
    COPIED_AT_ONCE,
    RECEIVED,
    copy_players,
    is_copied,
    match_in,
    read_players,
    write_match,
)
from boardd.storage.backups import add_backup, is_due, make_room
from boardd.storage.inspection import find_damage_while_open
from boardd.storage.second_folder import second_folder

log = logging.getLogger(__name__)

IDLE_SECONDS = 60.0
CHECK_EVERY_SECONDS = 24 * 60 * 60


class PlayResumed(Exception):
    """The work is left for the next pause."""


class Upkeep:
    """Runs on a thread of its own, which nothing waits for, as a stick can hang for good."""

    def __init__(self, config: Config) -> None:
        self.fault: str | None = None
        self._config = config
        self._played_at = time.monotonic()
        self._checked_at = -float(CHECK_EVERY_SECONDS)
        self._stopped = threading.Event()
        # For each folder: the revision of each copy that was found sound, and the last backup.
        self._sound: dict[Path, dict[str, int]] = {}
        self._tried: dict[Path, int] = {}

    def start(self) -> None:
        threading.Thread(target=self._run, name="upkeep", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def note_play(self) -> None:
        self._played_at = time.monotonic()

    def _run(self) -> None:
        worked_after = None
        while not self._stopped.wait(IDLE_SECONDS / 2):
            fault = None
            try:
                self._give_way()
                changes = self._changes()
                if changes == worked_after and not (self._is_check_due() or self.fault):
                    continue
                self._work()
                worked_after = changes
            except PlayResumed:
                continue
            except (JournalError, OSError, sqlite3.Error, zlib.error) as error:
                fault = str(error)
            if fault != self.fault:
                log.warning("backups: %s", fault or "working again")
                self.fault = fault

    def _changes(self) -> object:
        """A player can be deleted, or a match received, without any play here."""
        query = "SELECT id, revision FROM records ORDER BY rowid DESC LIMIT 1"
        with connect(self._config.data_dir / FILE_NAME) as database:
            latest = database.execute(query).fetchone()
        return self._played_at, read_players(self._config.data_dir), latest

    def _is_check_due(self) -> bool:
        return time.monotonic() - self._checked_at >= CHECK_EVERY_SECONDS

    def _give_way(self) -> None:
        if self._stopped.is_set() or time.monotonic() - self._played_at < IDLE_SECONDS:
            raise PlayResumed

    def _work(self) -> None:
        data_dir = self._config.data_dir
        if self._is_check_due():
            if cause := find_damage_while_open(data_dir, whole=True):
                self._give_way()
                ask_for_repair(data_dir, cause)
                return
            self._checked_at, self._sound = time.monotonic(), {}
        with connect(data_dir / FILE_NAME) as database:
            store = Store(database)
            if mended := self._copy_matches(store, data_dir, COPIED_AT_ONCE):
                report_damage(
                    data_dir,
                    f"Second copies of matches were damaged or missing ({mended}), and have been "
                    "written again. Lost: nothing.",
                )
            try:
                self._copy_matches(store, data_dir, RECEIVED)
                self._back_up(store, data_dir)
            finally:
                # A full card is no reason to do without the second folder.
                if self._config.backup_dir:
                    self._fill_the_second_folder(store)

    def _fill_the_second_folder(self, store: Store) -> None:
        folder = checksummed.make_folder(second_folder(self._config, store.daemon_id()))
        noted = numbers.read_numbers(self._config.data_dir)
        if noted and noted != numbers.read_numbers(folder):
            checksummed.save(folder / numbers.FILE_NAME, noted)
        self._copy_matches(store, folder)
        self._back_up(store, folder)

    def _copy_matches(self, store: Store, folder: Path, which: str = "") -> int:
        """Write each copy that is missing, damaged or out of date, and return how many."""
        if not read_players(folder):
            # The folder has been emptied, or this is another stick.
            self._sound.pop(folder, None)
        copy_players(store, folder)
        sound, written = self._sound.setdefault(folder, {}), 0
        query = f"SELECT id, revision FROM records {which}"
        for record_id, revision in store.database.execute(query).fetchall():
            self._give_way()
            if sound.get(record_id) != revision and not is_copied(folder, record_id, revision):
                write_match(folder, match_in(store, record_id))
                written += 1
            sound[record_id] = revision
        return written

    def _back_up(self, store: Store, folder: Path) -> None:
        entries, size = store.database.execute(
            "SELECT (SELECT coalesce(max(rowid), 0) FROM entries), page_count * page_size"
            " FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        if is_due(folder, entries, size, self._tried.get(folder, 0)):
            make_room(folder, size)
            self._tried[folder] = entries
            add_backup(self._config.data_dir, folder, entries, self._give_way)
