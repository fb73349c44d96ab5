"""Opening the journal's file safely, and bringing it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from boardd.protocol.errors import BoarddError
from boardd.protocol.files import hand_to_folders_owner, why_not

FILE_NAME = "boardd.sqlite3"
APPLICATION_ID = int.from_bytes(b"dart")
# Checking every page of a long history would hold up each start on an SD card.
LARGEST_CHECKED_WHOLE = 16 * 1024 * 1024

# The file's version is the number of these that it has had. A released one never changes.
MIGRATIONS = (
    """
    CREATE TABLE daemon (id TEXT NOT NULL);
    INSERT INTO daemon VALUES (lower(hex(randomblob(3))));

    CREATE TABLE entries (
        board TEXT NOT NULL,
        first_seq INTEGER NOT NULL, -- of its events
        last_seq INTEGER NOT NULL,
        state_seq INTEGER NOT NULL,
        game INTEGER,               -- the game on the board afterwards
        command_id TEXT,            -- JSON
        entry TEXT NOT NULL,        -- JSON
        events TEXT NOT NULL,       -- JSON, one a line
        delivered INTEGER NOT NULL, -- the last event that the broker had by then
        UNIQUE (board, last_seq)
    );
    CREATE INDEX entries_by_command ON entries (board, command_id) WHERE command_id IS NOT NULL;

    CREATE TABLE games (
        board TEXT NOT NULL,
        id INTEGER NOT NULL,
        result TEXT,                -- the final state, as JSON; null while unfinished
        PRIMARY KEY (board, id)
    );

    CREATE TABLE deliveries (board TEXT PRIMARY KEY, delivered INTEGER NOT NULL);
    """,
    """
    -- What this daemon has left on the broker, so that it can clear a removed board's.
    CREATE TABLE retained (topic TEXT PRIMARY KEY, board TEXT NOT NULL);
    """,
)


class JournalError(BoarddError):
    """The journal cannot be used, and is left as it was."""


@contextmanager
def open_database(
    data_dir: Path, migrations: Sequence[str] = MIGRATIONS
) -> Iterator[sqlite3.Connection]:
    path = data_dir.absolute() / FILE_NAME
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(data_dir))
            version = check(path, newest=len(migrations))
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            stack.callback(database.close)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            for number, migration in enumerate(migrations[version:], version + 1):
                database.executescript(
                    f"BEGIN; {migration}; PRAGMA user_version = {number};"
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
                )
        except (OSError, sqlite3.OperationalError) as error:
            raise JournalError(f"cannot use {path}: {error}") from None
        except sqlite3.Error as error:
            raise damaged(path, error) from None
        yield database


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
    """Beside a running daemon, which it never holds up."""
    path = data_dir.absolute() / FILE_NAME
    try:
        if not check(path):
            raise JournalError(f"there is no journal in {data_dir} yet")
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except PermissionError as error:
        raise JournalError(f"cannot read {path}: {why_not(error)}") from None
    except sqlite3.Error as error:
        raise damaged(path, error) from None


def damaged(path: Path, cause: object) -> JournalError:
    return JournalError(
        f"{path} is damaged ({cause}) and was left as it is; "
        "put a backup back with `boardd restore`, or move its folder away to start afresh"
    )


def check(path: Path, whole: bool = False, newest: int = len(MIGRATIONS)) -> int:
    """The version, or 0 if there is no journal. Even opening for writing can change a file."""
    size, log_size = (
        file.stat().st_size if file.exists() else 0 for file in (path, Path(f"{path}-wal"))
    )
    if not size:
        if log_size:
            raise damaged(path, "it is empty, but its write-ahead log is not")
        return 0
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if (tables or version) and (application != APPLICATION_ID or version < 1):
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
