"""The journal's queries for the competitions that this daemon keeps. They block."""

import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardd.journal import competition_copies as copies
from boardd.journal.store import Store


class SavedProgress(NamedTuple):
    """How far a match had got, when its board last said."""

    token: str
    revision: int
    progress: str


class SavedLog(NamedTuple):
    entries: list[str]
    is_whole: bool  # If not, these are the entries before the first that is missing or damaged.
    progress: dict[int, SavedProgress]  # by match


def has_competitions(store: Store) -> bool:
    """One that was deleted counts, as its topics may have to be cleared."""
    query = "SELECT 1 FROM competition_entries UNION ALL SELECT 1 FROM deleted_competitions LIMIT 1"
    return bool(store.database.execute(query).fetchone() or copies.copied_ids(store.folder()))


def competition_ids(store: Store) -> list[str]:
    run = store.database.execute
    rows = run("SELECT competition FROM competition_entries GROUP BY 1 ORDER BY min(rowid)")
    found = dict.fromkeys([*(each for (each,) in rows), *copies.copied_ids(store.folder())])
    deleted = {each for (each,) in run("SELECT id FROM deleted_competitions")}
    # An id becomes a file's name and a topic, and a backup may come from anywhere.
    return [each for each in found if each not in deleted and str(each).isalnum()]


def open_log(store: Store, competition: str) -> SavedLog:
    """Read the journal's log or its second copy, whichever is sound for longer. Mend the other."""
    run = store.database.execute
    query = "SELECT entry, checksum FROM competition_entries WHERE competition = ? ORDER BY number"
    rows = run(query, (competition,)).fetchall()
    copied = copies.read_copy(store.folder(), competition)
    entries = max(_sound_entries(rows), _sound_entries(copied), key=len)
    if not (len(entries) == len(rows) == len(_sound_entries(rows))):
        save(store, competition, 0, entries, {})
    elif copied != rows:
        copies.write_copy(store.folder(), competition, rows)
    query = "SELECT match, token, revision, progress FROM match_progress WHERE competition = ?"
    progress = {match: SavedProgress(*rest) for match, *rest in run(query, (competition,))}
    return SavedLog(entries, len(entries) >= len(rows), progress)


def save(
    store: Store,
    competition: str,
    kept: int,
    entries: Sequence[str],
    progress: Mapping[int, SavedProgress | None],
) -> None:
    """Put `entries` after the first `kept`, in place of any that a failed write or damage left."""
    run, last, rows = store.database.execute, (competition, kept), []
    with store.transaction():
        run("DELETE FROM competition_entries WHERE competition = ? AND number > ?", last)
        query = "SELECT checksum FROM competition_entries WHERE (competition, number) = (?, ?)"
        (checksum,) = run(query, last).fetchone() or (0,)
        for number, entry in enumerate(entries, kept + 1):
            checksum = _checksum(entry, checksum)
            rows.append(row := (entry, checksum))
            run("INSERT INTO competition_entries VALUES (?, ?, ?, ?)", (competition, number, *row))
        for match, saved in progress.items():
            key = competition, match
            run("DELETE FROM match_progress WHERE (competition, match) = (?, ?)", key)
            if saved:
                run("INSERT INTO match_progress VALUES (?, ?, ?, ?, ?)", (*key, *saved))
    if rows:
        (copies.extend_copy if kept else copies.write_copy)(store.folder(), competition, rows)


def delete(store: Store, competition: str) -> None:
    with store.transaction():
        for table in ("competition_entries", "match_progress"):
            store.database.execute(f"DELETE FROM {table} WHERE competition = ?", (competition,))
        store.database.execute("REPLACE INTO deleted_competitions VALUES (?)", (competition,))
    copies.remove_copy(store.folder(), competition)


def _sound_entries(rows: list[copies.Row]) -> list[str]:
    entries, checksum = [], 0
    for entry, stored in rows:
        if stored != (checksum := _checksum(str(entry), checksum)):
            break
        entries.append(entry)
    return entries


def _checksum(entry: str, earlier: int) -> int:
    """Each covers the whole log so far, as a repair gathers entries from backups of any age."""
    return zlib.crc32(entry.encode(), earlier)
