"""Who each of a game's players is.

A game knows its players by name. Each name is tied to a player's id when the game's record is
filed, and always before a player is renamed, merged or deleted. So the tie is the one that held
when the game started, or when the player joined it.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from boardd.journal.recovery import read_roster, read_start
from boardd.journal.store import Store
from boardd.protocol.models import name_key
from boardd.protocol.record import MatchRecord
from boardd.records import version4

DELETED_NAME = "Deleted player"
GAMES_SEATED_AT_A_TIME = 100


class Person(NamedTuple):
    id: str | None  # None for somebody whose first game is not filed yet
    name: str
    is_deleted: bool = False


# A game's people in the order of its roster's `everybody`, with None for each bot and guest.
People = list[Person | None]


def people_of(store: Store, board: str, game_id: int) -> People:
    """Return the game's people under the names that they have now. This only reads."""
    seated = _seated(store, board, game_id)
    return _numbered(seated + _by_name(store, board, game_id, len(seated)))


def seats_in(record: MatchRecord) -> list[int]:
    """Return the seat of each of a record's players. They skip anybody whose join was undone."""
    return [player.seat or number for number, player in enumerate(record.players)]


def people_in(record: MatchRecord, people: People) -> People:
    return [people[number] for number in seats_in(record)]


def names_of(people: People) -> list[str]:
    return [person.name if person else "" for person in people]


def are_all_deleted(people: People) -> bool:
    """Such a game is left out of everything. One between bots is not."""
    return any(people) and all(person.is_deleted for person in people if person)


def seated_ids(store: Store, board: str, game_id: int) -> list[str | None]:
    query = "SELECT player FROM seats WHERE (board, game_id) = (?, ?) ORDER BY number"
    return [player for (player,) in store.database.execute(query, (board, game_id))]


def players_mark(store: Store) -> object:
    """Return something that changes whenever a player is added or changed, by any process."""
    return store.database.execute("SELECT count(*), total(revision) FROM players").fetchone()


def have_met(store: Store, ids: Iterable[str | None], others: Iterable[str | None]) -> bool:
    """Return whether a player with one of these ids was in a game with one of the others."""
    met = store.database.execute(
        "SELECT 1 FROM seats AS a CROSS JOIN seats AS b USING (board, game_id)"
        " WHERE a.player IN (SELECT value FROM json_each(?))"
        " AND b.player IN (SELECT value FROM json_each(?))",
        (json.dumps([*ids]), json.dumps([*others])),
    )
    return bool(met.fetchone())


def seat(store: Store, board: str, game_id: int) -> None:
    """Tie a game's names to ids, unless that is done. Call it within a transaction."""
    run = store.database.execute
    seated = len(_seated(store, board, game_id))
    for number, person in enumerate(_by_name(store, board, game_id, seated), seated):
        # Somebody whose first join was undone has two seats, and got their id with the first.
        player = person and (person.id or (person.name and _called(store, person.name).id) or None)
        if person and not player:
            named = (None, None) if person.is_deleted else (name_key(person.name), person.name)
            added = run("INSERT INTO players (key, name) VALUES (?, ?)", named).lastrowid
            (player,) = run("SELECT id FROM players WHERE rowid = ?", (added,)).fetchone()
        run("INSERT INTO seats VALUES (?, ?, ?, ?)", (board, game_id, number, player))


def unseated_games(store: Store, limit: int = -1) -> list[tuple[str, int]]:
    return store.database.execute(
        "SELECT board, id FROM games WHERE NOT EXISTS"
        " (SELECT 1 FROM seats WHERE (board, game_id) = (games.board, games.id)) LIMIT ?",
        (limit,),
    ).fetchall()


def seat_all_games(store: Store) -> None:
    """Seat every game that has no seats, or that somebody may have joined since it got them."""
    drafted = [(board, draft.game_id) for board, draft in store.drafts(-1, with_version_4=False)]
    for game in (*unseated_games(store), *store.games_in_play(), *drafted):
        seat(store, *game)


def seat_some_games(store: Store) -> bool:
    """Return whether there may be more. After an upgrade, there are too many for one write."""
    with store.transaction():
        games = unseated_games(store, GAMES_SEATED_AT_A_TIME)
        for game in games:
            seat(store, *game)
    return len(games) == GAMES_SEATED_AT_A_TIME


def _seated(store: Store, board: str, game_id: int) -> People:
    seats = store.database.execute(
        "SELECT id, name FROM seats LEFT JOIN players ON id = player"
        " WHERE (board, game_id) = (?, ?) ORDER BY number",
        (board, game_id),
    )
    return [player and Person(player, name or "", not name) for player, name in seats]


def _by_name(store: Store, board: str, game_id: int, seated: int) -> People:
    """Return the people who come after those that have seats."""
    draft = store.draft(board, game_id)
    # Finding joiners means reading the whole game, so it is done only where there can be new ones.
    if store.is_in_play(board, game_id) or (not draft.is_from_version_4 if draft else not seated):
        start, newcomers, _ = read_roster(store, board, game_id)
    elif seated:
        return []
    else:
        start, newcomers = read_start(store, board, game_id), ()
    played = [player.name for player in start.players if player.has_career]
    names = version4.names_after_changes(store, board, game_id, played)
    in_turn = iter([*names, *(player.name for player in newcomers if player.has_career)])
    everybody = *start.players, *newcomers
    return [_called(store, next(in_turn)) if each.has_career else None for each in everybody][
        seated:
    ]


def _called(store: Store, name: str | None) -> Person:
    if name is None:
        return Person(None, "", is_deleted=True)
    query = "SELECT id, name FROM players WHERE key = ?"
    return Person(*store.database.execute(query, (name_key(name),)).fetchone() or (None, name))


def _numbered(people: People) -> People:
    """Name the deleted players, each differently."""
    deleted = [(n, person) for n, person in enumerate(people) if person and person.is_deleted]
    for count, (n, person) in enumerate(deleted, 1):
        people[n] = person._replace(name=f"{DELETED_NAME} {count}" if count > 1 else DELETED_NAME)
    return people
