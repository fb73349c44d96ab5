"""Copies the journal, even during play, and puts a copy back."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from boardd.journal.database import (
    FILE_NAME,
    JournalError,
    check,
    connect,
    locked,
    open_for_reading,
)
from boardd.system.files import hand_to_folders_owner, sync_folder, why_not

SET_ASIDE = "before-restore"
SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(data_dir: Path, copy: Path) -> None:
    if copy.exists():
        raise JournalError(f"{copy} exists already; choose another name")
    with open_for_reading(data_dir) as journal:
        _copy(journal, copy)


def restore(data_dir: Path, copy: Path) -> Path | None:
    """Put a backup in place. Return the folder that the old journal was moved to, if any."""
    path, draft = data_dir / FILE_NAME, data_dir / "restoring"
    try:
        if not check(copy, whole=True):
            raise JournalError(f"{copy} is not a boardd backup")
        with locked(data_dir):
            with connect(copy) as source:
                _copy(source, draft)
            hand_to_folders_owner(draft)
            aside = None
            if path.exists():
                names = (data_dir / f"{SET_ASIDE}-{n}" for n in range(1, 10_000))
                aside = next(name for name in names if not name.exists())
                aside.mkdir()
            # The old logs go first, or SQLite would apply them to the restored file.
            for file in (*(Path(f"{path}{end}") for end in SIDE_FILES), path):
                if file.exists():
                    file.rename(aside / file.name) if aside else file.unlink()
            draft.rename(path)
            sync_folder(data_dir)
    except OSError as error:
        raise JournalError(f"cannot restore {copy}: {error}") from None
    except sqlite3.Error as error:
        raise JournalError(f"{copy} is not a sound backup: {error}") from None
    return aside


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """Write a snapshot, and give it the target's name only once it is whole and on disk."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        check(draft, whole=True)
        draft.replace(target)
        sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        cause = why_not(error) if isinstance(error, OSError) else error
        raise JournalError(f"cannot write {target}: {cause}") from None
    finally:
        draft.unlink(missing_ok=True)
