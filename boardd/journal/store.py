"""The journal's queries. They block, so the daemon calls them through `Journal` or `read`."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from boardd.protocol.commands import CommandId
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment


class Row(NamedTuple):
    """A row of the table `entries`."""

    board: str
    first_seq: int
    last_seq: int
    state_seq: int
    game: int | None
    command_id: str | None
    entry: str
    events: str
    delivered: int


class Draft(NamedTuple):
    """A game's record that has not been filed yet. These are the columns of `drafts`."""

    game_id: int
    seq: int
    record: str | None

    @property
    def is_from_version_4(self) -> bool:
        return not self.seq


class GameTransition(NamedTuple):
    """What is saved with an entry that began, ended, reopened or put aside a game."""

    result: str | None  # the last state of the game that is now on the board, if it is finished
    put_aside: int | None = None
    draft: Draft | None = None


class Head(NamedTuple):
    """The numbers and the game of a board's latest entry."""

    seq: int = 0
    state_seq: int = 0
    game: int | None = None
    delivered: int = 0


class StoredEvent(NamedTuple):
    seq: int
    json: str


def id_key(command_id: CommandId | None) -> str | None:
    """Return the id as JSON, so that 7 and "7" stay apart."""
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
            if transition.draft:
                self.save_draft(row.board, transition.draft)

    def replace_entry(self, board: str, first_seq: int, entry: str) -> None:
        self.database.execute(
            "UPDATE entries SET entry = ?3 WHERE rowid = (SELECT rowid FROM entries"
            " WHERE board = ?1 AND last_seq >= ?2 ORDER BY last_seq LIMIT 1)",
            (board, first_seq, entry),
        )

    def save_draft(self, board: str, draft: Draft) -> None:
        """Do nothing if the game has a draft of this state or a later one."""
        if not (earlier := self.draft(board, draft.game_id)) or earlier.seq < draft.seq:
            self.database.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)", (board, *draft))

    def draft(self, board: str, game: int) -> Draft | None:
        query = "SELECT game_id, seq, record FROM drafts WHERE (board, game_id) = (?, ?)"
        return next(map(Draft._make, self.database.execute(query, (board, game))), None)

    def drafts(self, limit: int, with_version_4: bool = True) -> list[tuple[str, Draft]]:
        """Return new drafts in the order of saving, and then the latest games of version 4."""
        run = self.database.execute
        query = "SELECT * FROM drafts INDEXED BY new_drafts WHERE seq > 0 ORDER BY rowid LIMIT ?"
        rows = run(query, (limit,)).fetchall()
        if with_version_4:
            query = "SELECT * FROM drafts WHERE seq = 0 ORDER BY rowid DESC LIMIT ?"
            rows += run(query, (limit - len(rows),))
        return [(board, Draft(*draft)) for board, *draft in rows]

    def count_drafts(self) -> int:
        return self._number("SELECT count(*) FROM drafts") or 0

    def remove_draft(self, board: str, draft: Draft) -> bool:
        """Return false if it is gone already, or a later one has replaced it."""
        query = "DELETE FROM drafts WHERE (board, game_id, seq) = (?, ?, ?)"
        return bool(self.database.execute(query, (board, draft.game_id, draft.seq)).rowcount)

    def has_table(self, name: str) -> bool:
        return bool(self._number("SELECT 1 FROM sqlite_master WHERE name = ?", name))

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

    def bed_history(self, board: str) -> str | None:
        rows = self.database.execute("SELECT history FROM bed_history WHERE board = ?", (board,))
        return next((str(history) for (history,) in rows), None)

    def save_bed_history(self, board: str, history: str) -> None:
        self.database.execute("REPLACE INTO bed_history VALUES (?, ?)", (board, history))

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
        head = Head(*row or ())
        skipped = self._number(
            "SELECT last_seq FROM gaps WHERE board = ? ORDER BY last_seq DESC", board
        )
        if skipped and skipped > head.seq:
            return Head(skipped, skipped, head.game, skipped)
        # The broker is never sent the events from before a gap.
        return head._replace(delivered=max(head.delivered, skipped or 0))

    def add_gap(self, board: str, first_seq: int, last_seq: int) -> None:
        self.database.execute("INSERT INTO gaps VALUES (?, ?, ?)", (board, first_seq, last_seq))

    def folder(self) -> Path:
        return Path(self.database.execute("PRAGMA database_list").fetchone()[2]).parent

    def has_game(self, board: str, game: int) -> bool:
        """Return false if damage has left only its record."""
        return bool(self._number("SELECT 1 FROM games WHERE (board, id) = (?, ?)", board, game))

    def has_command(self, board: str, command_id: CommandId) -> bool:
        query = "SELECT 1 FROM entries WHERE board = ? AND command_id = ?"
        return bool(self._number(query, board, id_key(command_id)))

    def entries(self, board: str, game: int, limit: int = -1) -> list[tuple[int, str]]:
        """Return a game's entries from its start, each with the number of its first event."""
        return self._of_game("first_seq, entry", board, game, "ASC", limit).fetchall()

    def entries_with(self, key: str, board: str, game: int) -> list[Json]:
        """Return those of a game's entries that have this key."""
        rows = self._of_game("entry", board, game, "ASC")
        candidates = (json.loads(entry) for (entry,) in rows if f'"{key}"' in entry)
        return [entry for entry in candidates if key in entry]

    def entries_backwards(self, board: str, game: int) -> Iterator[str]:
        return (entry for (entry,) in self._of_game("entry", board, game, "DESC"))

    def game_events(self, board: str, game: int) -> Iterator[tuple[int, list[Json]]]:
        """Yield the events of each of a game's entries, with the number of the first."""
        for seq, events in self._of_game("first_seq, events", board, game, "ASC"):
            yield seq, [json.loads(event) for event in events.split("\n")]

    def last_state_seq(self, board: str, game: int) -> int:
        return int(self._of_game("state_seq", board, game, "DESC", 1).fetchall()[0][0])

    def result(self, board: str, game: int) -> str | None:
        """Return the last state of a finished game, as JSON."""
        query = "SELECT result FROM games WHERE (board, id) = (?, ?)"
        return next((result for (result,) in self.database.execute(query, (board, game))), None)

    def event(self, board: str, seq: int) -> Json:
        return dict(json.loads(self.events(board, seq - 1, 1)[0].json))

    def last_game(self, board: str) -> int | None:
        return self._number(
            "SELECT game FROM entries WHERE board = ? AND game NOT NULL ORDER BY last_seq DESC",
            board,
        )

    def game_replaced(self, board: str, by: int | None) -> int | None:
        """Return the game that was on the board until another began, or with None, the last one."""
        if by is None:
            return self.last_game(board)
        query = "SELECT coalesce(game, 0) FROM entries WHERE board = ? AND last_seq < ?"
        return self._number(f"{query} ORDER BY last_seq DESC", board, by) or None

    def is_unfinished(self, board: str, game: int) -> bool:
        query = "SELECT 1 FROM games WHERE (board, id) = (?, ?) AND result IS NULL"
        return bool(self._number(query, board, game)) and not self.is_discarded(board, game)

    def unfinished_games(self, board: str) -> dict[int, int]:
        """Return the event at which each was left, by its id, the latest first."""
        rows = self.database.execute(
            "SELECT id, coalesce(games.last_seq, (SELECT max(last_seq) FROM entries"
            "  WHERE board = ?1 AND last_seq >= id AND game = id)) AS left_at"
            " FROM games WHERE board = ?1 AND result IS NULL"
            " AND id NOT IN (SELECT game_id FROM discarded WHERE board = ?1) ORDER BY left_at DESC",
            (board,),
        )
        return dict(rows)

    def discard(self, board: str, game: int) -> None:
        self.database.execute("REPLACE INTO discarded VALUES (?, ?)", (board, game))

    def is_discarded(self, board: str, game: int) -> bool:
        query = "SELECT 1 FROM discarded WHERE (board, game_id) = (?, ?)"
        return bool(self._number(query, board, game))

    def is_in_play(self, board: str, game: int) -> bool:
        query = "SELECT 1 FROM games WHERE (board, id) = (?, ?) AND result IS NULL"
        return bool(self._number(f"{query} AND last_seq IS NULL", board, game))

    def games_in_play(self) -> list[tuple[str, int]]:
        """Return the board and id of each unfinished game that has not been put aside."""
        query = "SELECT board, id FROM games WHERE result IS NULL AND last_seq IS NULL"
        return self.database.execute(query).fetchall()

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

    def _of_game(
        self, columns: str, board: str, game: int, order: str, limit: int = -1
    ) -> sqlite3.Cursor:
        # The game on the board has no end yet: a hit after the win may be counted after an undo.
        query = "SELECT last_seq FROM games WHERE board = ? AND id = ? AND last_seq NOT NULL"
        end = None if self.head(board).game == game else self._number(query, board, game)
        return self.database.execute(
            f"SELECT {columns} FROM entries WHERE board = ?1 AND game = ?2 AND last_seq >= ?2"
            f" AND last_seq <= coalesce(?3, 9e18) ORDER BY last_seq {order} LIMIT ?4",
            (board, game, end, limit),
        )

    def _number(self, query: str, *parameters: object) -> int | None:
        row = self.database.execute(f"{query} LIMIT 1", parameters).fetchone()
        return int(row[0]) if row else None
