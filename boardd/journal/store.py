"""The journal's queries. Each blocks, so the daemon calls them through `Journal`."""

import json
import sqlite3
from typing import NamedTuple

from boardd.protocol.commands import CommandId


class Row(NamedTuple):
    """The columns of `entries`."""

    board: str
    first_seq: int
    last_seq: int
    state_seq: int
    game: int | None
    command_id: str | None
    entry: str
    events: str
    delivered: int


class GameRow(NamedTuple):
    board: str
    id: int
    result: str | None


class Head(NamedTuple):
    """Where a board had got to."""

    seq: int = 0
    state_seq: int = 0
    game: int | None = None
    delivered: int = 0


class StoredEvent(NamedTuple):
    seq: int
    json: str


def id_key(command_id: CommandId | None) -> str | None:
    """As JSON, so that 7 and "7" stay apart."""
    return None if command_id is None else json.dumps(command_id)


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def append(self, row: Row, game: GameRow | None) -> None:
        # A write that reported failure may still have reached the disk, and it is tried again.
        insert = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        if not game:
            self._database.execute(insert, row)
            return
        with self._database:
            self._database.execute("BEGIN")
            self._database.execute(insert, row)
            self._database.execute("REPLACE INTO games VALUES (?, ?, ?)", game)

    def save_delivered(self, board: str, seq: int) -> None:
        self._database.execute("REPLACE INTO deliveries VALUES (?, ?)", (board, seq))

    def retained_topics(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT topic, board FROM retained"))

    def save_retained_topics(self, boards: dict[str, str]) -> None:
        with self._database:
            self._database.execute("BEGIN")
            self._database.execute("DELETE FROM retained")
            self._database.executemany("INSERT INTO retained VALUES (?, ?)", boards.items())

    def daemon_id(self) -> str:
        return str(self._database.execute("SELECT id FROM daemon").fetchone()[0])

    def head(self, board: str) -> Head:
        row = self._database.execute(
            "SELECT last_seq, state_seq, game,"
            " max(entries.delivered, coalesce(deliveries.delivered, 0))"
            " FROM entries LEFT JOIN deliveries USING (board)"
            " WHERE board = ? ORDER BY last_seq DESC LIMIT 1",
            (board,),
        ).fetchone()
        return Head(*row or ())

    def has_command(self, board: str, command_id: CommandId) -> bool:
        query = "SELECT 1 FROM entries WHERE board = ? AND command_id = ?"
        return bool(self._number(query, board, id_key(command_id)))

    def entries(self, board: str, game: int, limit: int = -1) -> list[tuple[int, str]]:
        """A game's entries from its start, each with the number of its first event."""
        return self._database.execute(
            "SELECT first_seq, entry FROM entries WHERE board = ?1 AND last_seq >= ?2 AND game = ?2"
            " ORDER BY last_seq LIMIT ?3",
            (board, game, limit),
        ).fetchall()

    def last_game(self, board: str) -> int | None:
        return self._number(
            "SELECT game FROM entries WHERE board = ? AND game NOT NULL ORDER BY last_seq DESC",
            board,
        )

    def unfinished_game(self, board: str, wanted: int | None, but_not: int | None) -> int | None:
        """The wanted game if it is unfinished, or without one the latest that is."""
        return self._number(
            "SELECT id FROM games WHERE board = ? AND result IS NULL AND id = coalesce(?, id)"
            " AND id IS NOT ? ORDER BY id DESC",
            board,
            wanted,
            but_not,
        )

    def events(self, board: str, since: int, limit: int) -> list[StoredEvent]:
        rows = self._database.execute(
            "SELECT first_seq, events FROM entries WHERE board = ? AND last_seq > ?"
            " ORDER BY last_seq LIMIT ?",
            (board, since, limit),
        )
        return [
            StoredEvent(seq, event)
            for first_seq, events in rows
            for seq, event in enumerate(events.split("\n"), first_seq)
            if seq > since
        ][:limit]

    def _number(self, query: str, *parameters: object) -> int | None:
        row = self._database.execute(f"{query} LIMIT 1", parameters).fetchone()
        return int(row[0]) if row else None
