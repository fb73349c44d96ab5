"""Opening the journal's file safely, and bringing it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from boardd.protocol.errors import BoarddError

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
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The kernel drops the lock with the process, so a crash leaves nothing to clear away.
            lock = stack.enter_context((data_dir / "lock").open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            version = _checked_version(path, len(migrations))
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            stack.callback(database.close)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            for number, migration in enumerate(migrations[version:], version + 1):
                database.executescript(
                    f"BEGIN; {migration}; PRAGMA user_version = {number};"
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
                )
        except BlockingIOError:
            raise JournalError(f"another boardd is already using {data_dir}") from None
        except (OSError, sqlite3.OperationalError) as error:
            raise JournalError(f"cannot use {path}: {error}") from None
        except sqlite3.Error as error:
            raise damaged(path, error) from None
        yield database


def damaged(path: Path, cause: object) -> JournalError:
    return JournalError(
        f"{path} is damaged ({cause}) and was left as it is; "
        "restore a backup, or move its folder away to start afresh"
    )


def _checked_version(path: Path, newest: int) -> int:
    """Look without writing, since even opening a file for writing can change it."""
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
        if size <= LARGEST_CHECKED_WHOLE:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise damaged(path, " ".join(verdict.split()))
    return int(version)
