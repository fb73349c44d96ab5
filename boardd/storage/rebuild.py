"""Builds a new journal from the damaged one, the backups and the second copy."""

import json
import shutil
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from boardd.engine.session.storage import DISCARD
from boardd.journal.database import APPLICATION_ID, FILE_NAME, connect, open_for_writing
from boardd.journal.numbers import SKIPPED_AFTER_A_LOSS, Position, read_numbers
from boardd.journal.replacing import REPLACEMENT
from boardd.journal.schema import OLDEST_VERSION
from boardd.journal.store import Store
from boardd.records.copies import read_players
from boardd.records.schema import create_tables
from boardd.storage.backups import backups_in
from boardd.storage.losses import Losses
from boardd.storage.rebuild_games import rebuild_games
from boardd.storage.rebuild_records import RECORD_TABLES, count_records, gather_records
from boardd.storage.salvage import Row, insert, surviving_rows, tables_of
from boardd.storage.write_ahead_log import copy_with_sound_frames
from boardd.system.files import sync_folder

WORK_FOLDER = "rebuilding"
# An older backup may have rows of these that the journal has lost. Other tables hold only the
# present, and come from the journal alone.
HISTORY_TABLES = (
    "gaps",
    "entries",
    "games",
    "discarded",
    "renamings",
    "competition_entries",
    "deleted_competitions",
)


def rebuild(data_dir: Path, second_folder: Path | None) -> Losses:
    """Leave the new journal as the replacement. No file that was there is changed."""
    work, folders = data_dir / WORK_FOLDER, [data_dir, *filter(None, [second_folder])]
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(mode=0o700)
    try:
        with ExitStack() as stack:
            databases = list(_open_sources(stack, work, folders))
            database = stack.enter_context(closing(open_for_writing(work / FILE_NAME)))
            # A rollback file stays empty for a new database, where a log would double its size.
            database.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_size = -8192")
            create_tables(store := Store(database))
            with store.transaction():
                _gather_entries(store, databases, _entries_in_the_log(data_dir, work))
                losses = _fill(store, databases, folders)
        (work / FILE_NAME).rename(data_dir / REPLACEMENT)
        sync_folder(data_dir)
    finally:
        shutil.rmtree(work, ignore_errors=True)
    return losses


def _open_sources(
    stack: ExitStack, work: Path, folders: list[Path]
) -> Iterator[sqlite3.Connection]:
    """Yield the newest first: the journal, the same without its log, and then the backups."""
    journal = folders[0] / FILE_NAME
    backups = [backup for folder in folders for backup in backups_in(folder)]
    sources = [(journal, "ro"), *((path, "ro&immutable=1") for path in (journal, *backups))]
    for number, (path, mode) in enumerate(sources):
        # SQLite would delete the log of an empty file.
        if not (path.exists() and path.stat().st_size):
            continue
        try:
            database = stack.enter_context(connect(path, mode))
            # This lets SQLite read a file that is shorter than its header says.
            database.execute("PRAGMA writable_schema = ON")
        except sqlite3.Error:
            continue
        if "entries" in (tables := tables_of(database)):
            if "drafts" not in tables:
                migrated = _migrated(database, work / f"{number}.sqlite3")
                database = stack.enter_context(closing(migrated))
            yield database


def _migrated(old: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """Return what survives of a journal of version 4, brought up to date."""
    with closing(sqlite3.connect(path)) as copy:
        for table, definition in tables_of(old).items():
            copy.execute(definition)
            for row in surviving_rows(old, table):
                insert(copy, table, row)
        query = "SELECT sql FROM sqlite_master WHERE type != 'table' AND sql NOT NULL"
        copy.executescript(
            ";".join(definition for (definition,) in old.execute(query))
            + f"; PRAGMA user_version = {OLDEST_VERSION}; PRAGMA application_id = {APPLICATION_ID}"
        )
    create_tables(Store(database := open_for_writing(path)))
    return database


def _fill(store: Store, databases: list[sqlite3.Connection], folders: list[Path]) -> Losses:
    losses = Losses()
    _keep_the_id(store, databases, folders)
    noted: dict[str, Position] = {}
    for numbers in filter(None, map(read_numbers, folders)):
        for board, position in numbers.boards.items():
            noted[board] = max(noted.get(board, position), position, key=lambda each: each.seq)
    losses.knows_the_last_event = bool(read_numbers(folders[0]))
    gather_records(store, databases, folders, losses)
    boards = store.database.execute(
        "SELECT board FROM entries UNION SELECT board FROM records WHERE game_id > 0"
    )
    for board in sorted({*noted, *(board for (board,) in boards)}):
        position = noted.get(board, Position())
        query = "SELECT 1 FROM gaps WHERE board = ? AND ? BETWEEN first_seq AND last_seq - 1"
        if store.database.execute(query, (board, position.seq)).fetchone():
            # The note is from before an earlier repair, which has dealt with its game.
            position = Position(position.seq)
        losses.events[board] = _note_gaps(store, board, position.seq)
        rebuild_games(store, board, position, losses)
    count_records(store, losses)
    return losses


def _keep_the_id(store: Store, databases: list[sqlite3.Connection], folders: list[Path]) -> None:
    noted = (read(folder) for folder in folders for read in (read_numbers, read_players))
    ids = [each.journal for each in noted if each]
    ids += [row["id"] for database in databases for row in surviving_rows(database, "daemon")]
    store.database.execute("UPDATE daemon SET id = coalesce(?, id)", ids[:1] or [None])


def _entries_in_the_log(data_dir: Path, work: Path) -> Iterator[Row]:
    """The copy's pages may be of different ages. That can only hide entries, which never change."""
    copy = work / "with-the-log.sqlite3"
    with suppress(OSError, struct.error, sqlite3.Error):
        copy_with_sound_frames(data_dir / FILE_NAME, copy)
        with connect(copy, "ro&immutable=1") as database:
            yield from surviving_rows(database, "entries")
    copy.unlink(missing_ok=True)


def _gather_entries(store: Store, databases: list[sqlite3.Connection], more: Iterable[Row]) -> None:
    new = store.database
    others = tables_of(new).keys() - {"daemon", *HISTORY_TABLES, *RECORD_TABLES}
    for number, database in enumerate(databases):
        for table in (*HISTORY_TABLES, *(() if number else sorted(others))):
            if table == "renamings" and store.has_table(table):
                continue
            if table == "renamings" and table in (tables := tables_of(database)):
                new.execute(tables[table])
            for row in surviving_rows(database, table):
                insert(new, table, row)
    for row in more:
        insert(new, "entries", row)
    new.execute(
        "DELETE FROM gaps WHERE rowid NOT IN"
        " (SELECT min(rowid) FROM gaps GROUP BY board, first_seq, last_seq)"
    )
    # Play has gone on without these, after an earlier repair or a restore.
    for gap in new.execute("SELECT * FROM gaps").fetchall():
        new.execute("DELETE FROM entries WHERE board = ? AND last_seq BETWEEN ? AND ?", gap)
    # A deletion stands if either its row or its entry has survived.
    query = "SELECT board, entry FROM entries WHERE entry GLOB ?"
    for board, entry in new.execute(query, (f'{{"{DISCARD}":*',)).fetchall():
        with suppress(ValueError):
            store.discard(board, json.loads(entry)[DISCARD])


def _note_gaps(store: Store, board: str, noted_seq: int) -> list[range]:
    """Return the events that are newly lost. The board goes on far beyond the last that it used."""
    run = store.database.execute
    lost, last = [], 0
    for first_seq, last_seq in run(
        "SELECT first_seq, last_seq FROM entries WHERE board = ?1 UNION ALL"
        " SELECT first_seq, last_seq FROM gaps WHERE board = ?1 ORDER BY last_seq",
        (board,),
    ):
        if first_seq > last + 1:
            lost.append(range(last + 1, first_seq))
        last = last_seq
    for events in lost:
        store.add_gap(board, events[0], events[-1])
    (revision,) = run(
        "SELECT max(revision) FROM records WHERE board = ? AND game_id > 0", (board,)
    ).fetchone()
    reached = max(last, noted_seq, revision or 0)
    store.add_gap(board, last + 1, reached + SKIPPED_AFTER_A_LOSS)
    return [*lost, range(last + 1, reached + 1)] if reached > last else lost
