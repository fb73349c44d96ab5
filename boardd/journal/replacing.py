"""Puts another database in the journal's place, and keeps the files that were there."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from boardd.journal.checksummed import make_folder
from boardd.journal.database import FILE_NAME
from boardd.system.files import hand_to_folders_owner, sync_folder

# Only a whole database gets this name, so a change that a crash cut short can be finished.
REPLACEMENT = "replacement.sqlite3"
# The logs go first, or SQLite would apply them to the new file.
DATABASE_FILES = (*(FILE_NAME + end for end in ("-wal", "-shm", "-journal")), FILE_NAME)


def unused_folder(data_dir: Path, kind: str) -> Path:
    folders = (data_dir / f"{kind}-{number}" for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def set_aside(data_dir: Path, names: Iterable[str], aside: Path) -> None:
    """The folder `aside` is made only if there is something to keep in it."""
    for name in names:
        if (data_dir / name).exists():
            (data_dir / name).rename(make_folder(aside) / name)
            sync_folder(aside)
            sync_folder(data_dir)


def use_replacement(data_dir: Path, aside: Path) -> None:
    hand_to_folders_owner(data_dir / REPLACEMENT)
    set_aside(data_dir, DATABASE_FILES, aside)
    (data_dir / REPLACEMENT).rename(data_dir / FILE_NAME)
    sync_folder(data_dir)
