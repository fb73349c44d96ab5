"""The journal's queries. Each blocks, so the daemon calls them through `Journal`."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from boardd.protocol.commands import CommandId
from boardd.protocol.segments import Segment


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


class GameTransition(NamedTuple):
    """An entry began, ended or reopened a game."""

    result: str | None  # of the game that is now on the board
    put_aside: int | None = None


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
        self.database = database

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.database:
            self.database.execute("BEGIN IMMEDIATE")
            yield

    def append(self, row: Row, transition: GameTransition | None) -> None:
        # A write that reported failure may still have reached the disk, and it is tried again.
        insert = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        if not transition:
            self.database.execute(insert, row)
            return
        with self.transaction():
            self.database.execute(insert, row)
            self.database.execute(
                "UPDATE games SET last_seq = ? WHERE board = ? AND id = ? AND result IS NULL",
                (row.first_seq, row.board, transition.put_aside),
            )
            if row.game:
                end = row.last_seq if transition.result else None
                game = row.board, row.game, transition.result, end
                self.database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, 0)", game)

    def save_delivered(self, board: str, seq: int) -> None:
        self.database.execute("REPLACE INTO deliveries VALUES (?, ?)", (board, seq))

    def stuck_beds(self, board: str) -> list[Segment]:
        rows = self.database.execute("SELECT beds FROM stuck WHERE board = ?", (board,))
        return [Segment(bed) for (beds,) in rows for bed in beds.split()]

    def save_stuck_beds(self, board: str, beds: list[Segment]) -> None:
        self.database.execute("REPLACE INTO stuck VALUES (?, ?)", (board, " ".join(beds)))

    def habits(self, board: str) -> str | None:
        row = self.database.execute("SELECT habits FROM habits WHERE board = ?", (board,))
        return next((str(habits) for (habits,) in row), None)

    def save_habits(self, board: str, habits: str) -> None:
        self.database.execute("REPLACE INTO habits VALUES (?, ?)", (board, habits))

    def retained_topics(self) -> dict[str, str]:
        return dict(self.database.execute("SELECT topic, board FROM retained"))

    def save_retained_topics(self, boards: dict[str, str]) -> None:
        with self.transaction():
            self.database.execute("DELETE FROM retained")
            self.database.executemany("INSERT INTO retained VALUES (?, ?)", boards.items())

    def daemon_id(self) -> str:
        return str(self.database.execute("SELECT id FROM daemon").fetchone()[0])

    def head(self, board: str) -> Head:
        row = self.database.execute(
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
        # The game on the board has no end yet: a hit after the win may be counted after an undo.
        query = "SELECT last_seq FROM games WHERE board = ? AND id = ? AND last_seq NOT NULL"
        end = None if self.head(board).game == game else self._number(query, board, game)
        return self.database.execute(
            "SELECT first_seq, entry FROM entries WHERE board = ?1 AND game = ?2"
            " AND last_seq >= ?2 AND last_seq <= coalesce(?3, 9e18) ORDER BY last_seq LIMIT ?4",
            (board, game, end, limit),
        ).fetchall()

    def started_at(self, board: str, game: int) -> float:
        return float(json.loads(self.events(board, game - 1, 1)[0].json)["time"])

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

    def unfinished_games(self, board: str, limit: int) -> list[str]:
        """The `started` event of each, the latest first."""
        query = "SELECT id FROM games WHERE board = ? AND result IS NULL ORDER BY id DESC LIMIT ?"
        games = self.database.execute(query, (board, limit)).fetchall()
        return [self.events(board, game - 1, 1)[0].json for (game,) in games]

    def events(self, board: str, since: int, limit: int) -> list[StoredEvent]:
        rows = self.database.execute(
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
        row = self.database.execute(f"{query} LIMIT 1", parameters).fetchone()
        return int(row[0]) if row else None
