"""Gives an earlier game's players the names that they have now, for playing it again or on."""

import json
from collections.abc import Mapping
from typing import Any

from boardd.engine.session.storage import dump_start
from boardd.journal.recovery import read_start
from boardd.journal.store import Store
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.models import LONGEST_NAME, name_key
from boardd.protocol.record import with_names
from boardd.records.placeholders import Placeholders
from boardd.records.seats import People, names_of, people_of, seat


def start_for_rematch(store: Store, board: str) -> Start | None:
    if not (game_id := store.last_game(board)):
        return None
    people = people_of(store, board, game_id)
    if any(person.is_deleted for person in people if person):
        raise Refusal("a player of the last game has been deleted; start a new game")
    return _renamed(read_start(store, board, game_id), people)


def rename_in_game(store: Store, board: str, game_id: int) -> bool:
    """Rewrite the names in a game that is about to be resumed. Return whether any changed."""
    old, new = read_start(store, board, game_id), present_start(store, board, game_id)
    if new == old:
        return False
    names = {name_key(a.name): b.name for a, b in zip(old.players, new.players, strict=True)}
    with store.transaction():
        seat(store, board, game_id)
        (start_seq, _), *rows = store.entries(board, game_id)
        store.replace_entry(board, start_seq, dump_start(new))
        for seq, row in rows:
            # Moves have no names in them, but for an action's parameter called `player`.
            if '"player"' in row:
                store.replace_entry(board, seq, json.dumps(_with_players(json.loads(row), names)))
    return True


def present_start(store: Store, board: str, game_id: int) -> Start:
    return _renamed(read_start(store, board, game_id), people_of(store, board, game_id))


def _renamed(start: Start, people: People) -> Start:
    placeholders, names = Placeholders(start.players), names_of(people)

    def present(text: str) -> str:
        return with_names(placeholders.in_text(text), names)[:LONGEST_NAME].strip()

    players = []
    taken = {name_key(name) for name in names}
    for number, player in enumerate(start.players, 1):
        name, team = present(player.name), player.team and present(player.team)
        if not player.has_career:
            # A person may have been given the bot's or the guest's name since.
            kind = "Bot" if player.bot else "Guest"
            name = f"{kind} in seat {number}" if name_key(name) in taken else name
            taken.add(name_key(name))
        players.append(player.model_copy(update={"name": name, "team": team}))
    return start.model_copy(update={"players": players})


def _with_players(row: Any, names: Mapping[str, str]) -> Any:
    if isinstance(row, list):
        return [_with_players(each, names) for each in row]
    if not isinstance(row, dict):
        return row
    renamed = {key: _with_players(value, names) for key, value in row.items()}
    if isinstance(player := row.get("player"), str):
        renamed["player"] = names.get(name_key(player), player)
    return renamed
