"""Who plays, and with whom."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from boardd.protocol.commands import MAX_SIDES, Player
from boardd.protocol.errors import Refusal


class Side(NamedTuple):
    name: str
    players: tuple[str, ...]
    handicap: int = 0


class Seat(NamedTuple):
    """One player of one side."""

    side: int
    player: str


def form_sides(players: Sequence[Player]) -> tuple[Side, ...]:
    """Gather teams, in the order in which their first players are given."""
    names = Counter(player.name.casefold() for player in players)
    members: dict[tuple[bool, str], list[Player]] = {}
    for player in players:
        if names[player.name.casefold()] > 1:
            raise Refusal(f"players: two players are called {player.name!r}", "invalid")
        if isinstance(player.bot, str) or player.handicap == "auto":
            raise Refusal(
                "players: ratings are a daemon's; give `bot` and `handicap` as numbers", "invalid"
            )
        key = player.team is None, (player.team or player.name).casefold()
        members.setdefault(key, []).append(player)
    if len(members) > MAX_SIDES:
        raise Refusal(f"players: at most {MAX_SIDES} sides, not {len(members)}", "invalid")
    return tuple(
        Side(
            team[0].team or team[0].name,
            tuple(player.name for player in team),
            sum(int(player.handicap or 0) for player in team),
        )
        for team in members.values()
    )
