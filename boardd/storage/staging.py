"""Checks a backup and makes it ready, in a folder of its own, to take the journal's place."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.config.merging import merge
from boardd.config.stored import Stored, read_stored, stored_files, write_stored
from boardd.config.table_keys import flattened
from boardd.drivers.files import MAX_FILE_BYTES
from boardd.engine.session.storage import UnreadableEntry
from boardd.journal.backup import ATTACHED, write_snapshot
from boardd.journal.checksummed import make_folder
from boardd.journal.database import (
    APPLICATION_ID,
    FILE_NAME,
    JournalDamaged,
    JournalError,
    check,
    connect,
    open_for_writing,
    refuse_a_newer,
)
from boardd.journal.recovery import restore_session
from boardd.journal.schema import MIGRATIONS, OLDEST_VERSION
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.errors import BoarddError, quoted
from boardd.records.copies import mark_all_uncopied
from boardd.records.schema import create_tables
from boardd.storage.backups import require_room
from boardd.storage.inspection import bad_value
from boardd.system.files import replace_whole, sync_folder

SETTINGS_FOLDER = "settings"
MOST_SETTINGS_FILES = 256
PLAIN_NAME = re.compile(r"[\w-][\w.-]{0,200}")
# SQLite's file format begins with these words, in a header of this length.
MAGIC = b"SQLite format 3\0"
HEADER_BYTES = 100
NOT_A_BACKUP = "that file is not a boardd backup; a backup's name ends in .sqlite3"


class Contents(NamedTuple):
    matches: int
    players: int
    last_match: float | None  # when it ended


class Staged(NamedTuple):
    contents: Contents
    boards: list[str] | None  # those of its settings, or None if today's settings will stay
    settings_fault: str | None  # why its settings will not be used


def contents_of(store: Store) -> Contents:
    return Contents(
        *store.database.execute(
            "SELECT (SELECT count(*) FROM matches), (SELECT count(key) FROM players),"
            " (SELECT time FROM matches ORDER BY id DESC LIMIT 1)"
        ).fetchone()
    )


def check_header(header: bytes, size: int, data_dir: Path) -> None:
    """Refuse a file by its first bytes and its size, before the rest is read or copied."""

    def number(offset: int, length: int = 4) -> int:
        return int.from_bytes(header[offset : offset + length])

    version, application = number(60), number(68)
    if not header.startswith(MAGIC) or application != APPLICATION_ID or version < OLDEST_VERSION:
        raise JournalError(NOT_A_BACKUP)
    refuse_a_newer("that backup", version)
    page_bytes, pages = number(16, 2), number(28)
    if size < page_bytes * pages:
        raise JournalError("that backup has been cut short; copy or download it again")
    # Bringing an older journal up to date may write all of it once more.
    require_room(data_dir, 2 * size, "that backup")


def stage(config: Config, backup: Path, folder: Path) -> Staged:
    """Fill `folder` from a backup, or raise `BoarddError` and remove it.

    The backup may be in the folder already, under the journal's name.
    """
    path = folder / FILE_NAME
    try:
        if backup != path:
            _copy(config.data_dir, backup, make_folder(folder) / FILE_NAME)
        check(path, whole=True)
        with closing(open_for_writing(path)) as database:
            create_tables(store := Store(database))
            _check_usable(store)
            mark_all_uncopied(store)
            boards, fault = _stage_settings(config, store, folder / SETTINGS_FOLDER)
            database.execute(f"DROP TABLE IF EXISTS {ATTACHED}")
            return Staged(contents_of(store), boards, fault)
    except Exception as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise _explained(error) from None


def _explained(error: Exception) -> BoarddError:
    """The file comes from outside, so any error in reading it is a fault of the file's."""
    if isinstance(error, OSError):
        return JournalError(f"cannot restore that backup: {error}")
    if isinstance(error, BoarddError) and not isinstance(error, JournalDamaged | UnreadableEntry):
        return error
    cause = error.cause if isinstance(error, JournalDamaged) else error
    return JournalError(f"that backup is damaged ({cause}); try another")


def _copy(data_dir: Path, backup: Path, path: Path) -> None:
    # A journal that was never closed may have its present header in its log.
    if not Path(f"{backup}-wal").exists():
        with backup.open("rb") as file:
            check_header(file.read(HEADER_BYTES), backup.stat().st_size, data_dir)
    if not check(backup, whole=True):
        raise JournalError(NOT_A_BACKUP)
    # A journal that a restore has set aside has its settings beside it.
    beside = stored_files(backup.parent) if backup.name == FILE_NAME else []
    with connect(backup) as source:
        write_snapshot(source, path, attach=beside)


def _check_usable(store: Store) -> None:
    """Do what a start does, as a journal that failed there would leave no page to put it right."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as fresh:
        fresh.executescript(";".join(MIGRATIONS.values()))
        create_tables(Store(fresh))
        if differences := _parts_of(fresh) - _parts_of(store.database):
            raise ValueError(f"it has no {min(differences)}")
        if _triggers_of(store.database) != _triggers_of(fresh):
            raise ValueError("its triggers are not boardd's")
    if cause := bad_value(store):
        raise ValueError(cause)
    store.daemon_id()
    for (board,) in store.database.execute("SELECT DISTINCT board FROM games").fetchall():
        restore_session(store, GAMES, board)


def _parts_of(database: sqlite3.Connection) -> set[str]:
    rows = database.execute(
        "SELECT 'column ' || tables.name || '.' || columns.name"
        " FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table'"
        " UNION SELECT 'index ' || name FROM sqlite_master WHERE type = 'index' AND sql NOT NULL"
    )
    return {part for (part,) in rows}


def _triggers_of(database: sqlite3.Connection) -> set[tuple[str]]:
    return set(database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'"))


def _stage_settings(
    config: Config, store: Store, folder: Path
) -> tuple[list[str] | None, str | None]:
    """Write the backup's settings and maps. If they cannot be used, the games still can."""
    if not store.has_table(ATTACHED):
        return None, None
    files = store.database.execute(
        "SELECT CAST(name AS TEXT), CAST(content AS BLOB)"
        f" FROM {ATTACHED} WHERE length(CAST(content AS BLOB)) <= ? LIMIT ?",
        (MAX_FILE_BYTES, MOST_SETTINGS_FILES),
    )
    make_folder(folder)
    for name, content in files:
        if PLAIN_NAME.fullmatch(name):
            replace_whole(folder / name, content, mode=0o600)
    try:
        stored = read_stored(folder)
        _refuse_files_as_devices(stored)
        set_up_boards(merge(config, stored, []))
    except BoarddError as error:
        shutil.rmtree(folder)
        return None, str(error).replace(f"{folder}/", "")
    write_stored(folder, stored)
    sync_folder(folder)
    return list(stored.boards), None


def _refuse_files_as_devices(stored: Stored) -> None:
    """An upload must not be a way for the page to name a file."""
    for table in stored.boards.values():
        for place, value in flattened(table).items():
            if place in (("port",), ("device",)) and not _is_a_device(str(value)):
                raise BoarddError(f"{quoted(value)} is not a device")


def _is_a_device(name: str) -> bool:
    """One that is unplugged counts, if its place is among the devices."""
    if not name.startswith("/") or "\0" in name:
        return False
    path = Path(os.path.realpath(name))
    return path.is_relative_to("/dev") and (not os.path.lexists(path) or path.is_char_device())
