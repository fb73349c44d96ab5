"""A competition stores its players' ids, so that a rename, a merge or a deletion reaches it."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count

from boardd.engine.competition.draw import pair_name
from boardd.journal.store import Store
from boardd.protocol.commands import Player
from boardd.protocol.competition import Created
from boardd.protocol.models import LONGEST_NAME, name_key
from boardd.protocol.record import with_names
from boardd.records.copies import copy_players
from boardd.records.people import add_player
from boardd.records.placeholders import Placeholders
from boardd.records.seats import DELETED_NAME

# This has each player's present name, by their id. It leaves out those who are deleted.
Names = Mapping[str, str]


def with_ids(store: Store, created: Created) -> Created:
    """Return a draw as it is stored. Anybody who is new becomes a player."""
    players = _players(created)
    with store.transaction():
        ids = [add_player(store, each.name) if each.has_career else "" for each in players]
    # The recorder tries again after the next match.
    with suppress(OSError):
        copy_players(store, store.folder())
    placeholders = Placeholders(players)

    def hidden(text: str) -> str:
        # An id that was cut short would stand for nobody.
        whole = with_names(placeholders.in_text(text), ids)
        return whole if len(whole) <= LONGEST_NAME else text

    changed = {each.name: each.model_copy(update={"name": hidden(each.name)}) for each in players}
    setup = created.setup.model_copy(update={"players": []})
    return _with_players(created, changed, hidden).model_copy(update={"setup": setup})


def present_names(store: Store, stored: Created) -> Names:
    rows = store.database.execute(
        "SELECT entered.id, present.name FROM players AS entered JOIN players AS present"
        " ON present.id = coalesce(entered.merged_into, entered.id)"
        " WHERE entered.id IN (SELECT value FROM json_each(?)) AND present.name NOT NULL",
        (json.dumps([each.name for each in _players(stored) if each.has_career]),),
    )
    return dict(rows.fetchall())


def with_present_names(stored: Created, names: Names) -> Created:
    """Whoever is deleted, or merged with another entrant, plays on as a guest."""
    players = _players(stored)
    placeholders = Placeholders(players)
    shown = [names.get(each.name, DELETED_NAME) for each in players]

    def present(text: str) -> str:
        return with_names(placeholders.in_text(text), shown)[:LONGEST_NAME].strip()

    changed, taken = {}, set[str]()
    # Those who have a career get the first pick of the names.
    for player in sorted(players, key=lambda each: each.name not in names):
        name = _unused(present(player.name), taken)
        taken.add(name_key(name))
        is_guest = not player.bot and name != names.get(player.name)
        changed[player.name] = player.model_copy(update={"name": name, "guest": is_guest})
    return _with_players(stored, changed, present)


def _players(created: Created) -> list[Player]:
    return [player for entrant in created.entrants for player in entrant.players]


def _with_players(
    created: Created, changed: Mapping[str, Player], change_team: Callable[[str], str]
) -> Created:
    entrants = []
    for entrant in created.entrants:
        players = [changed[each.name] for each in entrant.players]
        name = players[0].name
        if players[1:]:
            has_own_name = entrant.name != pair_name(entrant.players)
            name = change_team(entrant.name) if has_own_name else pair_name(players)
            players = [each.model_copy(update={"team": name}) for each in players]
        entrants.append(entrant.model_copy(update={"name": name, "players": players}))
    return created.model_copy(update={"entrants": entrants})


def _unused(name: str, taken: set[str]) -> str:
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    names = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(each for each in names if name_key(each) not in taken)
