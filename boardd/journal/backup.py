"""Copies the journal, even during play."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from boardd.journal.database import JournalError, check, open_for_reading
from boardd.system.files import sync_folder, why_not

PAGES_AT_A_TIME = 256
# A backup's table of the small files that go with the journal. No journal in use has it.
ATTACHED = "attached_files"


def back_up(
    data_dir: Path,
    copy: Path,
    between: Callable[[], None] = lambda: None,
    attach: Iterable[Path] = (),
) -> None:
    if copy.exists():
        raise JournalError(f"{copy} exists already; choose another name")
    with open_for_reading(data_dir) as journal:
        write_snapshot(journal, copy, between, attach)


def write_snapshot(
    source: sqlite3.Connection,
    target: Path,
    between: Callable[[], None] = lambda: None,
    attach: Iterable[Path] = (),
) -> None:
    """Give the copy the target's name only once it is whole and on disk.

    `between` is called after each step of the copying, and may raise to give up.
    """
    draft = target.with_name(f".{target.name}.{os.getpid()}")

    def after_a_step(*_: int) -> None:
        # One long flush at the end would hold up a dart's own flush.
        os.fdatasync(file.fileno())
        between()

    try:
        draft.touch(mode=0o600)
        with draft.open("rb") as file, closing(sqlite3.connect(draft)) as copy, source:
            # Without an open read, each dart would make the copy start again.
            source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy, pages=PAGES_AT_A_TIME, progress=after_a_step)
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute("PRAGMA journal_mode = DELETE")
            if files := [(each.name, each.read_bytes()) for each in attach]:
                copy.execute(f"DROP TABLE IF EXISTS {ATTACHED}")
                copy.execute(f"CREATE TABLE {ATTACHED} (name TEXT NOT NULL, content BLOB NOT NULL)")
                copy.executemany(f"INSERT INTO {ATTACHED} VALUES (?, ?)", files)
        check(draft, whole=True)
        draft.replace(target)
        sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        cause = why_not(error) if isinstance(error, OSError) else error
        raise JournalError(f"cannot write {target}: {cause}") from None
    finally:
        draft.unlink(missing_ok=True)
