"""Opens the journal's file safely, and brings it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from boardd.journal.schema import MIGRATIONS, OLDEST_VERSION
from boardd.protocol.errors import BoarddError
from boardd.system.files import hand_to_folders_owner, why_not

FILE_NAME = "boardd.sqlite3"
LOCK_NAME = "lock"
APPLICATION_ID = int.from_bytes(b"dart")
# Each entry rewrites two or three whole pages. With SQLite's 4,096 bytes, that wears the card twice
# as fast, and with 1,024 few pages would hold a second entry.
PAGE_BYTES = 2048
# Rewriting a larger journal in such pages would hold up a start on an SD card for too long.
LARGEST_REWRITTEN_BYTES = 50_000_000


class JournalError(BoarddError):
    """The journal cannot be used, and is left as it was."""


class JournalInUse(JournalError):
    """Another process holds the data folder's lock."""


class JournalDamaged(JournalError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged ({cause})")
        self.cause = str(cause)


def is_damage(error: BaseException | None) -> bool:
    """Tell a bad block from a disk that is full or busy."""
    code = getattr(error, "sqlite_errorcode", 0)
    # The low byte is the error's family.
    is_malformed = code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_malformed or code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ)


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise JournalDamaged(path, error) from None
        cause = why_not(error) if isinstance(error, PermissionError) else error
        raise JournalError(f"cannot use {path}: {cause}") from None


@contextmanager
def open_database(
    data_dir: Path, migrations: Mapping[int, str] = MIGRATIONS
) -> Iterator[sqlite3.Connection]:
    path = data_dir.absolute() / FILE_NAME
    with ExitStack() as stack:
        with explaining_errors(path):
            stack.enter_context(locked(data_dir))
            database = stack.enter_context(closing(open_for_writing(path, migrations)))
        yield database


def open_for_writing(path: Path, migrations: Mapping[int, str] = MIGRATIONS) -> sqlite3.Connection:
    """Create or migrate the file if need be. The caller holds the folder's lock."""
    if not path.exists():
        _create(path)
    roll_back_after_a_crash(path)
    version = check(path, newest=max(migrations))
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        if version == OLDEST_VERSION and path.stat().st_size <= LARGEST_REWRITTEN_BYTES:
            _rewrite_in_small_pages(database)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        # Play only appends, so a larger cache would just fill with pages that are never read.
        database.execute("PRAGMA cache_size = -256")
        if due := [script for number, script in migrations.items() if number > version]:
            database.executescript(
                f"BEGIN; {';'.join(due)}; PRAGMA user_version = {max(migrations)};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            )
    except sqlite3.Error:
        database.close()
        raise
    return database


def _create(path: Path) -> None:
    """The file has a header before it has its name, so an empty journal always means damage."""
    draft = path.with_name("new.sqlite3")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = WAL")
    draft.rename(path)


def _rewrite_in_small_pages(database: sqlite3.Connection) -> None:
    """A full disk or a reader leaves the pages as they were, which costs only more writes."""
    with suppress(sqlite3.Error):
        database.executescript(
            f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {PAGE_BYTES}; VACUUM"
        )


def roll_back_after_a_crash(path: Path) -> None:
    """Clear the rollback file that a crash leaves outside WAL mode, as it blocks readers."""
    if Path(f"{path}-journal").exists() and path.exists():
        with connect(path, "rw") as database:
            database.execute("PRAGMA user_version")


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The kernel drops the lock with the process, so a crash leaves nothing to clear away.
    with (data_dir / LOCK_NAME).open("a") as lock:
        hand_to_folders_owner(data_dir / LOCK_NAME)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JournalInUse(f"another boardd is already using {data_dir}") from None
        yield


@contextmanager
def open_for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open the journal read-only. This never holds up a daemon that is running."""
    path = data_dir.absolute() / FILE_NAME
    with explaining_errors(path):
        if not check(path):
            raise JournalError(f"there is no journal in {data_dir} yet")
        with connect(path) as database:
            yield database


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
    path = data_dir / FILE_NAME
    try:
        with connect(path, "rw") as database:
            # Before SQLite 3.51.3, a checkpoint that races the daemon's writes can lose them.
            database.execute("PRAGMA wal_autocheckpoint = 0")
            yield database
    except sqlite3.Error:
        # The caller's own errors, such as a closed pipe, pass as they are.
        with explaining_errors(path):
            raise


def check(path: Path, whole: bool = False, newest: int = max(MIGRATIONS)) -> int:
    """Return the journal's version, or 0 if there is none. Raise if it cannot be used.

    This only reads, because merely opening a damaged file for writing can change it.
    """
    if not path.exists():
        if Path(f"{path}-wal").exists():
            raise JournalDamaged(path, "the database is missing")
        return 0
    if not path.stat().st_size:
        raise JournalDamaged(path, "the database is empty")
    foreign = JournalError(f"{path} is not a boardd journal; choose another `data_dir`")
    with connect(path) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        # The header comes first, so that another program's file is left alone even if damaged.
        if (version or application) and (application != APPLICATION_ID or version < OLDEST_VERSION):
            raise foreign
        refuse_a_newer(path, version, newest)
        if database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] and not version:
            raise foreign
        if whole:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                fault = verdict.splitlines()[-1]
                raise JournalDamaged(path, f"a bad page in the database: {fault}")
    return int(version)


def refuse_a_foreign(path: Path) -> None:
    """Raise for a database that must be left alone: a newer one, or another program's."""
    with suppress(JournalDamaged), explaining_errors(path):
        check(path)


def refuse_a_newer(path: Path | str, version: int, newest: int = max(MIGRATIONS)) -> None:
    if version > newest:
        raise JournalError(
            f"{path} is version {version}, from a newer boardd; this one reads up to "
            f"version {newest}. Upgrade boardd"
        )
