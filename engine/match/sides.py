"""Who plays, and with whom."""

from collections.abc import Sequence
from typing import NamedTuple

from boardd.protocol.commands import MAX_SIDES, Player
from boardd.protocol.errors import Refusal


class Side(NamedTuple):
    name: str
    players: tuple[str, ...]
    # Each player brings one, in the order of `players`.
    handicaps: tuple[int, ...] = ()

    @property
    def handicap(self) -> int:
        return sum(self.handicaps)


class Seat(NamedTuple):
    """One player of one side."""

    side: int
    player: str


def form_sides(players: Sequence[Player]) -> tuple[Side, ...]:
    """Gather teams, in the order in which their first players are given."""
    names: set[str] = set()
    members: dict[tuple[bool, str], list[Player]] = {}
    for index, player in enumerate(players):
        if player.name.casefold() in names:
            message = f"two players are called {player.name!r}"
            raise Refusal(message, "invalid", field=f"players.{index}.name")
        names.add(player.name.casefold())
        if isinstance(player.bot, str) or player.handicap == "auto":
            message = "ratings are a daemon's; give bots and handicaps as numbers"
            raise Refusal(message, "invalid", field=f"players.{index}")
        key = player.team is None, (player.team or player.name).casefold()
        members.setdefault(key, []).append(player)
    if len(members) > MAX_SIDES:
        message = f"a game has at most {MAX_SIDES} sides, not {len(members)}"
        raise Refusal(message, "invalid", field="players")
    return tuple(
        Side(
            team[0].team or team[0].name,
            tuple(player.name for player in team),
            tuple(int(player.handicap or 0) for player in team),
        )
        for team in members.values()
    )
