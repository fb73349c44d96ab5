"""A board's latest set-ups and players, for its menu and for New game."""

from contextlib import suppress
from typing import NamedTuple

from boardd.journal.store import Store
from boardd.protocol.commands import Start
from boardd.protocol.errors import BoarddError
from boardd.records.present_names import start_to_play_again
from boardd.records.seats import people_of

GAMES_LOOKED_AT = 20
MOST_PEOPLE = 21


class Recent(NamedTuple):
    """The latest comes first. A game that cannot be played again is None."""

    starts: list[Start | None]
    people: list[str]


def recent_games(store: Store, board: str) -> list[str]:
    """Return the names of the games that a board has played lately, the latest first."""
    return [*dict.fromkeys(store.event(board, each)["game"] for each in _latest_ids(store, board))]


def recent_at(store: Store, board: str) -> Recent:
    starts: list[Start | None] = []
    people: list[str] = []
    for game_id in _latest_ids(store, board):
        starts.append(None)
        with suppress(BoarddError):
            played = [person for person in people_of(store, board, game_id) if person]
            people += [person.name for person in played if not person.is_deleted]
            starts[-1] = start_to_play_again(store, board, game_id)
    # Then come those who have played last on any board of the venue.
    others = store.database.execute(
        "SELECT name FROM players WHERE key NOT NULL"
        " ORDER BY (SELECT max(match) FROM plays WHERE player = key) DESC, rowid DESC LIMIT ?",
        (MOST_PEOPLE,),
    )
    people += [name for (name,) in others]
    return Recent(starts, [*dict.fromkeys(people)][:MOST_PEOPLE])


def _latest_ids(store: Store, board: str) -> list[int]:
    rows = store.database.execute(
        "SELECT id FROM games WHERE board = ? ORDER BY id DESC LIMIT ?", (board, GAMES_LOOKED_AT)
    )
    # A game that was resumed is later than its id says.
    ids = [store.last_game(board), *(game_id for (game_id,) in rows)]
    return [*dict.fromkeys(filter(None, ids))]
