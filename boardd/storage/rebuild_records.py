"""Gathers the records and players for a new journal, and adds up the careers again."""

import json
import sqlite3
import zlib
from collections.abc import Sequence
from pathlib import Path

from boardd.journal.store import Store
from boardd.protocol.models import name_key
from boardd.records.archive import decompress
from boardd.records.copies import MatchCopy, match_files, read_match, read_players
from boardd.records.filing import count_in_careers
from boardd.records.places import received_game_id
from boardd.records.seats import seat, seats_in
from boardd.storage.losses import Losses
from boardd.storage.salvage import Row, insert, surviving_rows

RECORD_TABLES = ("records", "players", "seats", "matches", "plays", "careers")
SEAT_COLUMNS = ("board", "game_id", "number", "player")


def gather_records(
    store: Store, databases: list[sqlite3.Connection], folders: list[Path], losses: Losses
) -> None:
    """Take the highest revision of each record and of each player, wherever it is."""
    new = store.database
    columns = [name for (name,) in new.execute("SELECT name FROM pragma_table_info('players')")]
    players = [row for database in databases for row in surviving_rows(database, "players")]
    for database in databases:
        for row in surviving_rows(database, "records"):
            _keep_the_latest(store, row)
        for row in surviving_rows(database, "seats"):
            insert(new, "seats", row)
    # The games of version 4 that have no record yet keep the figures that they had.
    for table in ("matches", "plays"):
        for row in surviving_rows(databases[0], table) if databases else ():
            insert(new, table, row)

    unreadable = set()
    for folder in folders:
        for path in match_files(folder):
            if match := read_match(path):
                _take_copy(store, match, is_second_copy=folder == folders[0])
            else:
                unreadable.add(path.name.partition(".")[0])
        if copy := read_players(folder):
            players += [dict(zip(columns, row, strict=True)) for row in copy.players]
            for values in copy.seats:
                _add_seat(store, values)
            for game in copy.discarded:
                store.discard(*game)
    losses.unreadable = len(
        unreadable - {each for (each,) in new.execute("SELECT id FROM records")}
    )
    losses.had_second_copy = bool(read_players(folders[0]) or match_files(folders[0]))
    # A player who was merged or deleted has no key, and a repair never gives them one again.
    for row in sorted(players, key=lambda row: (bool(row["key"]), -row["revision"])):
        insert(new, "players", row)
    _mend_seats(store, losses)


def count_records(store: Store, losses: Losses) -> None:
    run = store.database.execute
    # What is left after these belongs to games that are still to be filed.
    run(
        "DELETE FROM matches WHERE (board, game_id) IN (SELECT board, game_id FROM records)"
        " OR (board, game_id) NOT IN (SELECT board, game_id FROM drafts)"
    )
    run(
        "DELETE FROM plays WHERE match NOT IN (SELECT id FROM matches)"
        " OR player NOT IN (SELECT key FROM players WHERE key NOT NULL)"
    )
    run("DELETE FROM careers")
    run(
        "INSERT INTO careers SELECT player, game, key, sum(value) FROM plays, json_each(figures)"
        " GROUP BY player, game, key"
    )
    for game in run("SELECT board, game_id FROM records ORDER BY place").fetchall():
        query = "SELECT record, place FROM records WHERE (board, game_id) = (?, ?)"
        stored, place = run(query, game).fetchone()
        record = decompress(stored).model_copy(update={"game_id": game[1]})
        query = "SELECT count(*) FROM seats WHERE (board, game_id) = (?, ?)"
        if run(query, game).fetchone()[0] <= max(seats_in(record)) or _has_gaps(store, game):
            run("DELETE FROM seats WHERE (board, game_id) = (?, ?)", game)
            if not store.has_game(*game):
                run("DELETE FROM records WHERE (board, game_id) = (?, ?)", game)
                # A received match comes again from another daemon.
                if record.game_id > 0 and not store.is_discarded(*game):
                    (losses.finished if record.finished else losses.unfinished).append(game)
                continue
            seat(store, *game)
        count_in_careers(store, record, place)
    (losses.kept,) = run(
        "SELECT count(*) FROM (SELECT board, game_id FROM records WHERE finished"
        " UNION SELECT board, id FROM games WHERE result NOT NULL)"
    ).fetchone()


def _has_gaps(store: Store, game: tuple[str, int]) -> bool:
    query = "SELECT max(number) >= count(*) FROM seats WHERE (board, game_id) = (?, ?)"
    return bool(store.database.execute(query, game).fetchone()[0])


def _take_copy(store: Store, copy: MatchCopy, is_second_copy: bool) -> None:
    row = {key: copy.record[key] for key in ("id", "board", "game_id", "revision", "finished")}
    if copy.is_received and copy.place:
        row["game_id"] = received_game_id(copy.place)
    # It is not known whether the broker had it, and a record may be published twice.
    row["unpublished"] = row["finished"] and not copy.is_received
    stored = zlib.compress(json.dumps(copy.record).encode())
    _keep_the_latest(store, row | {"record": stored, "place": copy.place})
    if is_second_copy:
        query = "UPDATE records SET uncopied = 0 WHERE (id, revision) = (:id, :revision)"
        store.database.execute(query, row)
    for number, player in enumerate(copy.seats):
        _add_seat(store, (row["board"], row["game_id"], number, player))


def _add_seat(store: Store, values: Sequence[object]) -> None:
    insert(store.database, "seats", dict(zip(SEAT_COLUMNS, values, strict=True)))


def _keep_the_latest(store: Store, row: Row) -> None:
    store.database.execute(
        "DELETE FROM records WHERE ((board, game_id) = (:board, :game_id) OR id = :id)"
        " AND revision < :revision",
        row,
    )
    insert(store.database, "records", row | {"uncopied": row["game_id"] > 0})


def _mend_seats(store: Store, losses: Losses) -> None:
    """Apply the merges that came after a seat was copied, and name whoever has no name left."""
    run = store.database.execute
    run(
        "UPDATE seats SET player = merged_into FROM players"
        " WHERE id = player AND merged_into NOT NULL"
    )
    query = "SELECT DISTINCT player FROM seats WHERE player NOT NULL EXCEPT SELECT id FROM players"
    for (player,) in run(query).fetchall():
        name = f"Player {player[:6]}"
        insert(
            store.database,
            "players",
            {"id": player, "key": name_key(name), "name": name, "renames": -1},
        )
        losses.nameless.append(name)
