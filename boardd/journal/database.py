"""Opening the journal's file safely, and bringing it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from boardd.protocol.errors import BoarddError
from boardd.system.files import hand_to_folders_owner, why_not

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
    """
    -- Null while the game is on its board and unfinished.
    ALTER TABLE games ADD COLUMN last_seq INTEGER;
    ALTER TABLE games ADD COLUMN recorded INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET last_seq = ends.seq
        FROM (SELECT board, game, max(last_seq) AS seq FROM entries GROUP BY board, game) AS ends
        WHERE (games.board, games.id) = (ends.board, ends.game) AND result NOT NULL;
    CREATE INDEX games_to_record ON games (recorded) WHERE result NOT NULL AND NOT recorded;
    CREATE INDEX games_unfinished ON games (board, id) WHERE result IS NULL;

    -- The records. `key` is the name without its case.
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,     -- in the order in which they ended
        board TEXT NOT NULL,
        game_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        time REAL NOT NULL,
        summary TEXT NOT NULL,      -- JSON
        UNIQUE (board, game_id)
    );
    CREATE TABLE plays (
        match INTEGER NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        side INTEGER NOT NULL,
        rank INTEGER,               -- null alone, or with a bot
        best_turn NUMERIC NOT NULL,
        figures TEXT NOT NULL       -- JSON sums, by name
    );
    CREATE INDEX plays_by_match ON plays (match, player, side, rank);
    CREATE INDEX plays_by_player ON plays (player, match, side, rank);
    CREATE INDEX plays_by_game ON plays (player, game, match, best_turn);
    CREATE TABLE careers (
        player TEXT, game TEXT, figure TEXT, total NUMERIC NOT NULL,
        PRIMARY KEY (player, game, figure)
    ) WITHOUT ROWID;
    -- For games that began under the old name, and are recorded or redone later.
    CREATE TABLE renamings (
        id INTEGER PRIMARY KEY,
        board TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        old_key TEXT NOT NULL,
        new_name TEXT               -- null for a player who was deleted
    );

    CREATE TRIGGER add_to_career AFTER INSERT ON plays BEGIN
        INSERT INTO careers SELECT new.player, new.game, key, value FROM json_each(new.figures)
            WHERE true ON CONFLICT DO UPDATE SET total = total + excluded.total;
    END;
    CREATE TRIGGER take_from_career AFTER DELETE ON plays
    WHEN old.player IN (SELECT key FROM players) BEGIN
        UPDATE careers SET total = total - each.value FROM json_each(old.figures) AS each
            WHERE (player, game, figure) = (old.player, old.game, each.key);
    END;
    -- An undo or a repair of a finished game takes it out, to be recorded again.
    CREATE TRIGGER unrecord AFTER INSERT ON games BEGIN
        DELETE FROM plays
            WHERE match = (SELECT id FROM matches WHERE (board, game_id) = (new.board, new.id));
        DELETE FROM matches WHERE (board, game_id) = (new.board, new.id);
    END;
    """,
    """
    -- So that a dart which is still stuck after a restart does not score again.
    CREATE TABLE stuck (board TEXT PRIMARY KEY, beds TEXT NOT NULL);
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
            _roll_back_a_first_start(path)
            version = check(path, newest=len(migrations))
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            stack.callback(database.close)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            # Play only appends, so a larger cache would just fill with pages that are never read.
            database.execute("PRAGMA cache_size = -256")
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


def _roll_back_a_first_start(path: Path) -> None:
    """A crash while it turned to WAL leaves a rollback journal, which no reader can get past."""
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
    """Beside a running daemon, which it never holds up."""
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
    """To a file that exists."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


@contextmanager
def open_shared(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """For a command that may write, whether or not a daemon is running."""
    with open_for_reading(data_dir) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
    if version < len(MIGRATIONS):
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


def check(path: Path, whole: bool = False, newest: int = len(MIGRATIONS)) -> int:
    """The version, or 0 if there is no journal. Even opening for writing can change a file."""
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
