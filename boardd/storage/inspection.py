"""Looks for damage in the journal. Nothing here writes."""

import zlib
from pathlib import Path

from boardd.journal.database import (
    FILE_NAME,
    JournalDamaged,
    check,
    connect,
    explaining_errors,
    refuse_a_newer,
)
from boardd.journal.notices import repair_due
from boardd.journal.numbers import Numbers, read_numbers
from boardd.journal.schema import MIGRATIONS
from boardd.journal.store import Store
from boardd.records.copies import PlayersCopy, match_files, read_players
from boardd.storage.salvage import JSON_COLUMNS
from boardd.storage.write_ahead_log import has_commits_after_a_bad_block

# Checking every page of a long history would hold up each start on an SD card.
LARGEST_CHECKED_WHOLE = 16 * 1024 * 1024
BAD_LOG = "a bad block in the write-ahead log"


def find_damage(data_dir: Path, whole: bool = False) -> str | None:
    """Return the cause, if any. Raise for a journal that is newer, or another program's.

    The process must not have the journal open, as reading its index would drop SQLite's locks.
    """
    path = data_dir.absolute() / FILE_NAME
    with explaining_errors(path):
        is_small = path.exists() and path.stat().st_size <= LARGEST_CHECKED_WHOLE
        cause = find_damage_while_open(data_dir, whole or is_small)
        return BAD_LOG if has_commits_after_a_bad_block(path) else cause or repair_due(data_dir)


def find_damage_while_open(data_dir: Path, whole: bool) -> str | None:
    path = data_dir.absolute() / FILE_NAME
    # These are read first, so that a daemon that plays meanwhile cannot put them ahead.
    numbers, players = read_numbers(data_dir), read_players(data_dir)
    try:
        with explaining_errors(path):
            if not (version := check(path, whole)):
                if numbers or players or match_files(data_dir):
                    raise JournalDamaged(path, "the database is missing, or has no tables")
                return None
            with connect(path) as database:
                store = Store(database)
                if cause := (whole and bad_value(store)) or _behind(store, numbers, players):
                    raise JournalDamaged(path, cause)
                is_behind = numbers and version < max(MIGRATIONS) and _is_its(store, numbers)
                return "the database is an older one" if is_behind else None
    except JournalDamaged as damage:
        # A damaged header no longer says which version wrote it.
        refuse_a_newer(path, numbers.version if numbers else 0)
        return damage.cause


def is_another_journal(data_dir: Path) -> bool:
    """Return true if the files beside a sound journal were made for another one."""
    if not (noted := read_numbers(data_dir) or read_players(data_dir)):
        return False
    with connect(data_dir / FILE_NAME) as database:
        return not _is_its(Store(database), noted)


def _is_its(store: Store, noted: Numbers | PlayersCopy) -> bool:
    return noted.journal == store.daemon_id()


def _behind(store: Store, numbers: Numbers | None, players: PlayersCopy | None) -> str | None:
    if numbers and _is_its(store, numbers) and store.has_table("gaps"):
        for board, position in numbers.boards.items():
            if store.head(board).seq < position.seq:
                return "its latest entries are missing"
    if players and players.players and _is_its(store, players):
        revisions = {}
        if store.has_table("records"):
            revisions = dict(store.database.execute("SELECT id, revision FROM players"))
        if any(revisions.get(player, -1) < revision for player, *_, revision in players.players):
            return "its latest changes to players are missing"
    return None


def bad_value(store: Store) -> str | None:
    """SQLite checks the structure of its pages, but not the long values that fill whole pages."""
    run = store.database.execute
    for table, columns in JSON_COLUMNS.items():
        has_zeros = " OR ".join(f"instr(CAST({each} AS BLOB), x'00')" for each in columns)
        if store.has_table(table) and run(f"SELECT 1 FROM {table} WHERE {has_zeros}").fetchone():
            return f"a bad page in the table {table}"
    try:
        for (record,) in run("SELECT record FROM records") if store.has_table("records") else ():
            zlib.decompress(record)
    except zlib.error:
        return "a bad page in the table records"
    return None
