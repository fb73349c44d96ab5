"""Who plays, and with whom."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from boardd.protocol.commands import Player
from boardd.protocol.errors import Refusal
from boardd.protocol.models import LONGEST_NAME, name_key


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
        check_has_numbers(player, f"players.{index}")
        key = player.team is None, (player.team or player.name).casefold()
        members.setdefault(key, []).append(player)
    return tuple(
        Side(
            team[0].team or team[0].name,
            tuple(player.name for player in team),
            tuple(int(player.handicap or 0) for player in team),
        )
        for team in members.values()
    )


def check_has_numbers(player: Player, field: str) -> None:
    if isinstance(player.bot, str) or player.handicap == "auto":
        message = "ratings are a daemon's; give bots and handicaps as numbers"
        raise Refusal(message, "invalid", field=field)


def side_called(sides: Sequence[Side], name: str) -> int | None:
    """Return the side that has this name, or else the one that has a player of this name."""
    by_player = {name_key(each): index for index, side in enumerate(sides) for each in side.players}
    by_team = {name_key(side.name): index for index, side in enumerate(sides)}
    return (by_player | by_team).get(name_key(name))


def seat_of(sides: Sequence[Side], player: str) -> Seat | None:
    return next((Seat(n, player) for n, side in enumerate(sides) if player in side.players), None)


def with_joiner(sides: tuple[Side, ...], player: Player) -> tuple[Side, ...]:
    """Return the sides with a player added to the team that they name, or as a new last side."""
    [own] = form_sides([player])
    if not player.team or (index := side_called(sides, player.team)) is None:
        return *sides, own
    name, players, handicaps = sides[index]
    team = Side(name, players + own.players, handicaps + own.handicaps)
    return *sides[:index], team, *sides[index + 1 :]


def with_substitute(sides: tuple[Side, ...], old: str, new: str) -> tuple[Side, ...]:
    """Return the sides with one player in another's place, and in any name that had theirs."""

    def changed(side: Side) -> Side:
        name = new.join(re.split(rf"(?<!\w){re.escape(old)}(?!\w)", side.name, maxsplit=1))
        players = tuple(new if each == old else each for each in side.players)
        return Side(name[:LONGEST_NAME].strip(), players, side.handicaps)

    return tuple(changed(side) if old in side.players else side for side in sides)


def absent_sides(sides: Sequence[Side], absent: Sequence[str]) -> tuple[int, ...]:
    """Return the sides whose players have all left, in the order in which they went."""
    empty = (n for n, side in enumerate(sides) if all(each in absent for each in side.players))
    return tuple(sorted(empty, key=lambda side: max(map(absent.index, sides[side].players))))
