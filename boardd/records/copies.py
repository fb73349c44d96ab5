"""The second copy of the records: a file for each match, and one for the players.

A match's file has placeholders and ids, and no names. So only the players' file changes with a
rename, a merge or a deletion, and no other file here ever had the name.
"""

import fcntl
import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from boardd.journal import checksummed
from boardd.journal.store import Store
from boardd.protocol.models import Json
from boardd.records.seats import seated_ids

FOLDER = "matches"
PLAYERS = "players.json.gz"
COPIES_AT_A_TIME = 20
# Another daemon has each received match too, so its copy here waits for a pause in play.
COPIED_AT_ONCE = "WHERE NOT uncopied AND game_id > 0"
RECEIVED = "WHERE game_id < 0"


class MatchCopy(NamedTuple):
    record: Json
    seats: list[str | None]  # each player's id, or None for a bot
    place: int | None
    is_received: bool


class PlayersCopy(NamedTuple):
    journal: str  # the daemon's id
    players: list[list[Any]]  # the rows of that table
    seats: list[list[Any]]  # the rows of that table, for the games that have no file
    discarded: Sequence[list[Any]] = ()  # the rows of that table


def path_of(folder: Path, record_id: str) -> Path:
    """There are sixteen subfolders, as a folder on a FAT stick holds only so many names."""
    return folder / FOLDER / record_id[0] / f"{record_id}.json.gz"


def match_files(folder: Path) -> list[Path]:
    return sorted((folder / FOLDER).glob("?/*.json.gz"))


def read_match(path: Path) -> MatchCopy | None:
    return MatchCopy(**stored) if (stored := checksummed.load(path)) else None


def is_copied(folder: Path, record_id: str, revision: int) -> bool:
    copy = read_match(path_of(folder, record_id))
    return copy is not None and copy.record["revision"] >= revision


def read_players(folder: Path) -> PlayersCopy | None:
    stored = checksummed.load(folder / FOLDER / PLAYERS)
    return PlayersCopy(**stored) if stored else None


def match_in(store: Store, record_id: str) -> MatchCopy:
    run = store.database.execute
    board, game_id, record, place = run(
        "SELECT board, game_id, record, place FROM records WHERE id = ?",
        (record_id,),
    ).fetchone()
    seats = seated_ids(store, board, game_id)
    return MatchCopy(json.loads(zlib.decompress(record)), seats, place, game_id < 0)


def write_match(folder: Path, copy: MatchCopy) -> None:
    path = path_of(folder, copy.record["id"])
    checksummed.make_folder(folder / FOLDER)
    checksummed.make_folder(path.parent)
    checksummed.save(path, copy._asdict())


def copy_new_matches(store: Store, folder: Path) -> list[tuple[str, int]]:
    """Copy a few, and return each one's id and revision. This only reads the journal."""
    query = "SELECT id, revision FROM records INDEXED BY records_to_copy WHERE uncopied LIMIT ?"
    due = store.database.execute(query, (COPIES_AT_A_TIME,)).fetchall()
    for record_id, _ in due:
        write_match(folder, match_in(store, record_id))
    return due


def mark_copied(store: Store, copied: list[tuple[str, int]]) -> None:
    with store.transaction():
        query = "UPDATE records SET uncopied = 0 WHERE (id, revision) = (?, ?)"
        store.database.executemany(query, copied)


def mark_all_uncopied(store: Store) -> None:
    store.database.execute("UPDATE records SET uncopied = 1 WHERE game_id > 0")


def copy_players(store: Store, folder: Path) -> None:
    """Write the file unless it is right already. The store must not have read anything yet."""
    run = store.database.execute
    # With the lock taken before the reading, an older list cannot replace a newer one.
    with _exclusively(checksummed.make_folder(folder / FOLDER)):
        players = run("SELECT * FROM players ORDER BY id").fetchall()
        seats = run(
            "SELECT seats.* FROM (SELECT board, game_id FROM drafts"
            " UNION SELECT board, id FROM games WHERE result IS NULL AND last_seq IS NULL"
            " UNION SELECT board, game_id FROM records INDEXED BY records_to_copy WHERE uncopied)"
            " CROSS JOIN seats USING (board, game_id)"
        ).fetchall()
        discarded = run("SELECT * FROM discarded ORDER BY board, game_id").fetchall()
        tables = ([*map(list, rows)] for rows in (players, seats, discarded))
        copy = PlayersCopy(store.daemon_id(), *tables)
        if copy != read_players(folder):
            # A draft that a crash left behind may have a name that is now deleted.
            for draft in (folder / FOLDER).glob(f".{PLAYERS}.*"):
                draft.unlink()
            checksummed.save(folder / FOLDER / PLAYERS, copy._asdict())


@contextmanager
def _exclusively(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
