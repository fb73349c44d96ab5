"""Who throws first in a match: the option `first`, and how a rematch moves it on."""

import re
from collections.abc import Sequence

from boardd.engine.match.sides import Side
from boardd.engine.options import Options
from boardd.protocol.commands import Player, Start
from boardd.protocol.errors import Refusal, quoted
from boardd.protocol.models import Json, identifier, name_key

NUMBER = re.compile(r"[\d\s.+-]*")


def with_first_numbered(start: Start, sides: Sequence[Side]) -> Json:
    """Return the options with a side's index for any name in `first`.

    Only the index is stored, so it still holds after the player is renamed or deleted.
    """
    if not (named := _named_first(start)):
        return start.options
    key, name = named
    by_team = {name_key(side.name): index for index, side in enumerate(sides)}
    by_player = {name_key(each): index for index, side in enumerate(sides) for each in side.players}
    if (index := (by_team | by_player).get(name_key(name))) is None:
        message = f"nobody in this game is called {quoted(name)}"
        raise Refusal(message, "invalid", field="options.first")
    return start.options | {key: index}


def with_first_leading(start: Start) -> list[Player]:
    """Return the players, with one whom `first` names in the place of the team's first player."""
    players = list(start.players)
    _, name = _named_first(start) or ("", "")
    teams = [player.team and name_key(player.team) for player in players]
    for place, player in enumerate(start.players):
        if player.team and name_key(player.name) == name_key(name):
            lead = teams.index(teams[place])
            players[lead], players[place] = player, players[lead]
    return players


def next_first(options: Options, sides: Sequence[Side]) -> int | None:
    """Return `first` for a rematch. A game that began with a toss has another."""
    usual: int | None = type(options).model_fields["first"].default
    first = usual if options.first is None else options.first
    return None if first is None else (first + 1) % len(sides)


def _named_first(start: Start) -> tuple[str, str] | None:
    """Return the option's key as it was typed, and its value, if that is a name."""
    for key, value in start.options.items():
        if identifier(key) == "first" and isinstance(value, str) and not NUMBER.fullmatch(value):
            return key, value
    return None
