"""The daemon's lock and connection, and whether their files are still in the data folder.

A file that is deleted or moved stays open, and takes each write without any error.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from boardd.journal.backup import write_snapshot
from boardd.journal.database import (
    FILE_NAME,
    LOCK_NAME,
    explaining_errors,
    locked,
    open_for_writing,
    refuse_a_foreign,
)
from boardd.journal.replacing import REPLACEMENT, set_aside, use_replacement
from boardd.journal.store import Store

WATCHED = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")


class OpenFiles:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir.absolute()
        self._path = self.data_dir / FILE_NAME
        self._lock = ExitStack()
        self._size = 0
        with explaining_errors(self._path), ExitStack() as on_failure:
            on_failure.callback(self._lock.close)
            self._take_the_lock()
            self._open()
            on_failure.pop_all()

    def close(self) -> None:
        self.store.database.close()
        self._lock.close()

    def are_in_place(self) -> bool:
        if self._identities(*WATCHED) != self._opened:
            return False
        if self._identities(LOCK_NAME) != self._locked:
            self._take_the_lock()
        return True

    def allow_writes(self) -> None:
        """Call this if the files are in place after all, as when their folder was moved back."""
        self.store.database.execute("PRAGMA query_only = OFF")

    def has_shrunk(self) -> bool:
        """The database only ever grows, unless another program has written over it."""
        earlier, self._size = self._size, self._path.stat().st_size
        return self._size < earlier

    def put_back(self, aside: Path, of_another_folder: Iterable[str]) -> None:
        """Write the open journal to its place. Whatever has taken that place is set aside."""
        # If this fails, play must wait, and not go on into a file that has no name.
        self.store.database.execute("PRAGMA query_only = ON")
        with explaining_errors(self._path):
            if self._identities(FILE_NAME) != self._opened[:1]:
                refuse_a_foreign(self._path)
            if self._identities(LOCK_NAME) != self._locked:
                self._take_the_lock()
                set_aside(self.data_dir, of_another_folder, aside)
            write_snapshot(self.store.database, self.data_dir / REPLACEMENT)
            use_replacement(self.data_dir, aside)
            # SQLite sees that the old file has moved, and leaves the new one's logs alone.
            old = self.store.database
            self._open()
            old.close()

    def _take_the_lock(self) -> None:
        lock = ExitStack()
        lock.enter_context(locked(self.data_dir))
        self._lock.close()
        self._lock.push(lock)
        self._locked = self._identities(LOCK_NAME)

    def _open(self) -> None:
        self.store = Store(open_for_writing(self._path))
        # The first read makes the logs.
        self.store.has_table("daemon")
        self._opened, self._size = self._identities(*WATCHED), self._path.stat().st_size

    def _identities(self, *names: str) -> list[tuple[int, int] | None]:
        return [_identity(f"{self.data_dir}/{name}") for name in names]


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = Path(path).stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino
