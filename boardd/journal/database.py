"""Opens the journal's file safely, and brings it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from boardd.journal.schema import MIGRATIONS, OLDEST_VERSION
from boardd.protocol.errors import BoarddError
from boardd.system.files import hand_to_folders_owner, why_not

FILE_NAME = "boardd.sqlite3"
APPLICATION_ID = int.from_bytes(b"dart")
# Checking every page of a long history would hold up each start on an SD card.
LARGEST_CHECKED_WHOLE = 16 * 1024 * 1024


class JournalError(BoarddError):
    """The journal cannot be used, and is left as it was."""


@contextmanager
def open_database(
    data_dir: Path, migrations: Mapping[int, str] = MIGRATIONS
) -> Iterator[sqlite3.Connection]:
    path = data_dir.absolute() / FILE_NAME
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(data_dir))
            _roll_back_a_first_start(path)
            version = check(path, newest=max(migrations))
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            stack.callback(database.close)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            # Play only appends, so a larger cache would just fill with pages that are never read.
            database.execute("PRAGMA cache_size = -256")
            if due := [script for number, script in migrations.items() if number > version]:
                database.executescript(
                    f"BEGIN; {';'.join(due)}; PRAGMA user_version = {max(migrations)};"
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
                )
        except (OSError, sqlite3.OperationalError) as error:
            raise JournalError(f"cannot use {path}: {error}") from None
        except sqlite3.Error as error:
            raise damaged(path, error) from None
        yield database


def _roll_back_a_first_start(path: Path) -> None:
    """Clear the rollback file that a crash leaves during the switch to WAL. It blocks readers."""
    if Path(f"{path}-journal").exists() and path.exists():
        with connect(path, "rw") as database:
            database.execute("PRAGMA user_version")


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The kernel drops the lock with the process, so a crash leaves nothing to clear away.
    with (data_dir / "lock").open("a") as lock:
        hand_to_folders_owner(data_dir / "lock")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JournalError(f"another boardd is already using {data_dir}") from None
        yield


@contextmanager
def open_for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open the journal read-only. This never holds up a daemon that is running."""
    path = data_dir.absolute() / FILE_NAME
    try:
        if not check(path):
            raise JournalError(f"there is no journal in {data_dir} yet")
        with connect(path) as database:
            yield database
    except PermissionError as error:
        raise JournalError(f"cannot read {path}: {why_not(error)}") from None
    except sqlite3.Error as error:
        raise damaged(path, error) from None


def connect(path: Path, mode: str = "ro") -> closing[sqlite3.Connection]:
    """Connect to a file without ever creating it."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


@contextmanager
def open_shared(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open the journal for a command that may write, whether or not a daemon is running."""
    with open_for_reading(data_dir) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
    if version < max(MIGRATIONS):
        with open_database(data_dir):
            pass
    try:
        with connect(data_dir / FILE_NAME, "rw") as database:
            # Before SQLite 3.51.3, a checkpoint that races the daemon's writes can lose them.
            database.execute("PRAGMA wal_autocheckpoint = 0")
            yield database
    except sqlite3.Error as error:
        raise JournalError(f"cannot use {data_dir / FILE_NAME}: {error}") from None


def damaged(path: Path, cause: object) -> JournalError:
    return JournalError(
        f"{path} is damaged ({cause}) and was left as it is; "
        "put a backup back with `boardd restore`, or move its folder away to start afresh"
    )


def check(path: Path, whole: bool = False, newest: int = max(MIGRATIONS)) -> int:
    """Return the journal's version, or 0 if there is none. Raise if it cannot be used.

    This only reads, because merely opening a damaged file for writing can change it.
    """
    size, log_size = (
        file.stat().st_size if file.exists() else 0 for file in (path, Path(f"{path}-wal"))
    )
    if not size:
        if log_size:
            raise damaged(path, "it is empty, but its write-ahead log is not")
        return 0
    with connect(path) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if (tables or version) and (application != APPLICATION_ID or version < OLDEST_VERSION):
            raise JournalError(f"{path} is not a boardd journal; choose another `data_dir`")
        if version > newest:
            raise JournalError(
                f"{path} is version {version}, from a newer boardd; this one reads up to "
                f"version {newest}. Upgrade boardd"
            )
        if whole or size <= LARGEST_CHECKED_WHOLE:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise damaged(path, " ".join(verdict.split()))
    return int(version)
