"""The journal's queries for matches that span boards. They block, as those of `Store` do."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardd.journal.store import Store
from boardd.protocol.commands import Relay
from boardd.protocol.state import State

log = logging.getLogger(__name__)


class JoinedMatch(NamedTuple):
    """Another board's match, as its guest last saw it."""

    host: str
    state: State


class KeptSignal(NamedTuple):
    """A guest's signal that its host does not have yet."""

    host: str
    came_at: float  # by the monotonic clock
    relay: Relay


def read_joined_match(store: Store, board: str) -> JoinedMatch | None:
    query = "SELECT host, state FROM joined_matches WHERE board = ?"
    for host, state in store.database.execute(query, (board,)).fetchall():
        try:
            return JoinedMatch(host, State.model_validate_json(state))
        except ValueError:
            log.warning("%s: cannot read the match that it had joined on %s", board, host)
    return None


def read_kept_signals(store: Store, board: str) -> list[KeptSignal]:
    query = "SELECT host, came_at, relay FROM kept_signals WHERE board = ? ORDER BY rowid"
    signals = []
    for host, came_at, relay in store.database.execute(query, (board,)):
        try:
            signals.append(KeptSignal(host, float(came_at), Relay.model_validate_json(relay)))
        except ValueError:
            log.error("%s: cannot read a signal that was kept for %s", board, host)
    return signals


def save_joined_match(store: Store, board: str, match: JoinedMatch | None) -> None:
    if match:
        row = board, match.host, match.state.model_dump_json()
        store.database.execute("REPLACE INTO joined_matches VALUES (?, ?, ?)", row)
    else:
        store.database.execute("DELETE FROM joined_matches WHERE board = ?", (board,))


def save_kept_signals(store: Store, new: Sequence[KeptSignal], gone: Sequence[KeptSignal]) -> None:
    """A write that reported failure may have reached the disk, so this is safe to repeat."""
    with store.transaction():
        run = store.database.executemany
        run("DELETE FROM kept_signals WHERE id = ?", [(s.relay.id,) for s in (*new, *gone)])
        run(
            "INSERT INTO kept_signals VALUES (?, ?, ?, ?, ?)",
            [
                (s.relay.id, s.relay.board, s.host, s.came_at, s.relay.model_dump_json())
                for s in new
            ],
        )


def read_known_boards(store: Store) -> set[str]:
    return {name for (name,) in store.database.execute("SELECT name FROM known_boards")}


def save_known_boards(store: Store, seen: Iterable[str], gone: Iterable[str], most: int) -> None:
    """Keep at most so many names, by forgetting those that were first seen longest ago."""
    with store.transaction():
        run = store.database.executemany
        run("INSERT OR IGNORE INTO known_boards VALUES (?)", [(name,) for name in seen])
        run("DELETE FROM known_boards WHERE name = ?", [(name,) for name in gone])
        store.database.execute(
            "DELETE FROM known_boards WHERE rowid IN"
            " (SELECT rowid FROM known_boards ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (most,),
        )
