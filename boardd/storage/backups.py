"""The daemon's own backups of the journal, in the data folder and in a second folder."""

import math
import re
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from boardd.config.stored import stored_files
from boardd.journal.backup import back_up
from boardd.journal.checksummed import make_folder
from boardd.journal.database import JournalError

FOLDER = "backups"
NAME = re.compile(r"boardd-(\d+)-(\d+)\.sqlite3")
MOST_BACKUPS = 3
MOST_BYTES = 1_000_000_000
LEAST_FREE_BYTES = 100_000_000
# A backup is due once it costs no more than this for each entry since the last one.
BYTES_FOR_AN_ENTRY = 1500


def backups_in(folder: Path) -> list[Path]:
    """Return them with the latest first."""
    found = [path for path in (folder / FOLDER).glob("*") if NAME.fullmatch(path.name)]
    return sorted(found, key=_number_and_entries, reverse=True)


def is_due(folder: Path, entries: int, size: int, entries_at_last_try: int = 0) -> bool:
    """`entries` and `size` are the journal's. A try that was cut short has cost writes too."""
    backed_up = _latest(folder)[1]
    # A restore can leave the journal with fewer entries than its last backup has.
    since = entries - max(backed_up if backed_up <= entries else 0, entries_at_last_try)
    return size <= min(since * BYTES_FOR_AN_ENTRY, MOST_BYTES)


def make_room(folder: Path, size: int) -> None:
    """Raise if a backup would leave too little free."""
    backups = make_folder(folder / FOLDER)
    for unfinished in backups.glob(".boardd-*"):
        unfinished.unlink()
    require_room(backups, size, "a backup")


def require_room(folder: Path, size: int, what: str) -> None:
    if (lacking := size + LEAST_FREE_BYTES - shutil.disk_usage(folder).free) > 0:
        more = f"{math.ceil(lacking / 1_000_000):,} MB more"
        raise JournalError(f"there is no room for {what} in {folder}; it needs {more}")


def write_backup(data_dir: Path, file: Path, between: Callable[[], None] = lambda: None) -> None:
    """Copy the journal, with the settings and maps that the page keeps."""
    back_up(data_dir, file, between, stored_files(data_dir))


def dated_name() -> str:
    """Return a name for a backup that a person keeps."""
    return f"boardd-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"


def add_backup(data_dir: Path, folder: Path, entries: int, between: Callable[[], None]) -> None:
    """Write one, and only then remove those that no longer fit."""
    name = f"boardd-{_latest(folder)[0] + 1}-{entries}.sqlite3"
    write_backup(data_dir, folder / FOLDER / name, between)
    total = 0
    for count, backup in enumerate(backups_in(folder)):
        total += backup.stat().st_size
        if count and (count >= MOST_BACKUPS or total > MOST_BYTES):
            backup.unlink()


def _latest(folder: Path) -> tuple[int, int]:
    return next(map(_number_and_entries, backups_in(folder)), (0, 0))


def _number_and_entries(backup: Path) -> tuple[int, int]:
    """The name has a count and not a time, as a Pi's clock may be wrong."""
    _, number, entries = backup.stem.split("-")
    return int(number), int(entries)
