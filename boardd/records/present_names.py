"""Gives an earlier game's players the names that they have now, for playing it again or on."""

import json
from collections.abc import Mapping
from typing import Any

from boardd.engine.session.roster import Roster
from boardd.engine.session.storage import NEWCOMER, dump_player, dump_start
from boardd.journal.recovery import read_roster
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.models import LONGEST_NAME, name_key
from boardd.protocol.record import with_names
from boardd.records.placeholders import Placeholders
from boardd.records.seats import People, names_of, people_of, seat


def start_for_rematch(store: Store, board: str) -> Start | None:
    game_id = store.last_game(board)
    return start_to_play_again(store, board, game_id) if game_id else None


def start_to_play_again(store: Store, board: str, game_id: int) -> Start:
    """Return a game's start for those who had not left it, under their present names."""
    roster, people = read_roster(store, board, game_id), people_of(store, board, game_id)
    staying = (people[number] for number in roster.players if number not in roster.attendance.left)
    if any(person.is_deleted for person in staying if person):
        raise Refusal("a player of the last game has been deleted; start a new game")
    return _renamed(roster, people).start_again(GAMES)


def rename_in_game(store: Store, board: str, game_id: int) -> bool:
    """Rewrite the names in a game that is about to be resumed. Return whether any changed."""
    old, new = read_roster(store, board, game_id), present_roster(store, board, game_id)
    if new == old:
        return False
    names = {name_key(each.name): new.everybody[n].name for n, each in old.players.items()}
    newcomers = iter(new.newcomers)
    with store.transaction():
        seat(store, board, game_id)
        (start_seq, _), *rows = store.entries(board, game_id)
        store.replace_entry(board, start_seq, dump_start(new.start))
        for seq, text in rows:
            # Moves have no names in them, but for an action's parameter called `player`.
            if '"player"' in text or f'"{NEWCOMER}"' in text:
                row = with_players_renamed(json.loads(text), names)
                if NEWCOMER in row:
                    row[NEWCOMER] = dump_player(next(newcomers))
                store.replace_entry(board, seq, json.dumps(row))
    return True


def present_roster(store: Store, board: str, game_id: int) -> Roster:
    return _renamed(read_roster(store, board, game_id), people_of(store, board, game_id))


def name_in_game(store: Store, board: str, game_id: int, name: str) -> str:
    """A game that is on its board keeps its old names, so find out whom a new one means there."""
    people = people_of(store, board, game_id)
    players = read_roster(store, board, game_id).players
    present = {name_key(p.name): each.name for n, each in players.items() if (p := people[n])}
    shown = {name_key(each.name): each.name for each in players.values()}
    return (present | shown).get(name_key(name), name)


def _renamed(roster: Roster, people: People) -> Roster:
    placeholders, names = Placeholders(roster.everybody), _distinct_names(roster, people)
    taken = {name_key(name) for name in names}
    others: dict[str, str] = {}

    def present(text: str) -> str:
        return (
            others.get(text) or with_names(placeholders.in_text(text), names)[:LONGEST_NAME].strip()
        )

    players = []
    for number, player in enumerate(roster.everybody):
        if not player.has_career and player.name not in others:
            # A person may have been given the bot's or the guest's name since.
            name, kind = present(player.name), "Bot" if player.bot else "Guest"
            others[player.name] = (
                f"{kind} in seat {number + 1}" if name_key(name) in taken else name
            )
            taken.add(name_key(others[player.name]))
        name = names[number] if player.has_career else others[player.name]
        team = player.team and present(player.team)
        players.append(player.model_copy(update={"name": name, "team": team}))
    count = len(roster.start.players)
    start = roster.start.model_copy(update={"players": players[:count]})
    return Roster(start, tuple(players[count:]), roster.attendance)


def _distinct_names(roster: Roster, people: People) -> list[str]:
    """Another daemon, which did not know of this game, may have merged two of its players."""
    names, first = names_of(people), dict[str, int]()
    for number in roster.players:
        if (name := names[number]) and first.setdefault(name_key(name), number) != number:
            suffix = f" in seat {number + 1}"
            names[number] = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return names


def with_players_renamed(row: Any, names: Mapping[str, str]) -> Any:
    """Change the names in a stored entry's actions. `names` is by the old name's key."""
    if isinstance(row, list):
        return [with_players_renamed(each, names) for each in row]
    if not isinstance(row, dict):
        return row
    renamed = {key: with_players_renamed(value, names) for key, value in row.items()}
    if isinstance(player := row.get("player"), str):
        renamed["player"] = names.get(name_key(player), player)
    return renamed
