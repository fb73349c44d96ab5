"""Turns a set-up into seeded entrants."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean

from boardd.engine.competition.formats import plan_for
from boardd.engine.competition.unplayed_legs import legs_awarded
from boardd.engine.words import counted
from boardd.protocol.commands import Player
from boardd.protocol.competition import MAX_ENTRANTS, Created, Entrant, Setup
from boardd.protocol.direction import refuse_overrides
from boardd.protocol.errors import Refusal
from boardd.protocol.models import LONGEST_NAME, name_key

BETWEEN_PARTNERS = " & "


def draw(
    setup: Setup, *, id: str, organizer: str, ratings: Mapping[str, float | None], seed: int
) -> Created:
    """Return a log's first entry. `ratings` is by each player's name as the set-up spells it."""
    luck = Random(seed)
    refuse_overrides(setup.name, *(name for p in setup.players for name in (p.name, p.team)))
    _check_differ([player.name for player in setup.players], "players")
    entrants = [_entrant(players, ratings) for players in _sides(setup, luck)]
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        kind = "players" if setup.pairing == "singles" else "pairs"
        raise _refusal(f"a competition needs 2 to {MAX_ENTRANTS} {kind}, not {len(entrants)}")
    _check_differ([entrant.name for entrant in entrants], "pairs")
    if setup.seeding == "random":
        luck.shuffle(entrants)
    elif setup.seeding == "rating":
        entrants.sort(key=lambda entrant: -(entrant.rating or 0))
    # This refuses settings that do not suit the format or the number of entrants.
    plan_for(setup, len(entrants))
    legs = legs_awarded(setup.game, setup.options)
    return Created(id=id, organizer=organizer, setup=setup, entrants=entrants, walkover_legs=legs)


def _sides(setup: Setup, luck: Random) -> list[list[Player]]:
    for player in setup.players:
        if player.board:
            raise _refusal(f"matches go to any free board, so {player.name} cannot have their own")
        if player.team and setup.pairing != "pairs":
            raise _refusal(f"{player.name} has a partner, so choose fixed pairs")
    if setup.pairing == "singles":
        return [[player] for player in setup.players]
    players = list(setup.players)
    if setup.pairing == "blind-draw":
        if len(players) % 2:
            count = counted(len(players), "player")
            raise _refusal(f"{count} cannot be drawn into pairs; add one more, or a bot")
        luck.shuffle(players)
    pairs: dict[str | int, list[Player]] = {}
    without_team = 0
    for player in players:
        key = name_key(player.team) if player.team else without_team // 2
        pairs.setdefault(key, []).append(player)
        without_team += not player.team
    for first, *partners in pairs.values():
        if not partners:
            raise _refusal(f"{first.name} has no partner")
        if partners[1:]:
            raise _refusal(f"{first.team} has {len(partners) + 1} players, and a pair has two")
    return list(pairs.values())


def _entrant(players: list[Player], ratings: Mapping[str, float | None]) -> Entrant:
    given = (p.bot if isinstance(p.bot, float) else ratings.get(p.name) for p in players)
    known = [rating for rating in given if rating is not None]
    name = players[0].name
    if players[1:]:
        name = players[0].team or pair_name(players)
        players = [player.model_copy(update={"team": name}) for player in players]
    return Entrant(name=name, players=players, rating=round(fmean(known), 2) if known else None)


def pair_name(players: Sequence[Player]) -> str:
    """Return the name of a pair that has not chosen one."""
    half = (LONGEST_NAME - len(BETWEEN_PARTNERS)) // 2
    return BETWEEN_PARTNERS.join(player.name[:half].strip() for player in players)


def _check_differ(names: Sequence[str], kind: str) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise _refusal(f"two {kind} are called {name!r}")
        seen.add(name_key(name))


def _refusal(message: str) -> Refusal:
    return Refusal(message, "invalid", field="players")
