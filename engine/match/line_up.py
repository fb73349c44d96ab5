"""Whether somebody can join, leave or concede a match, and the sentences that say so."""

from collections.abc import Sequence
from typing import Any

from boardd.engine.game import Game, Leg
from boardd.engine.match.moves import ConcedeMove, SubstituteMove
from boardd.engine.match.sides import Seat, Side, absent_sides, seat_of
from boardd.engine.words import listed
from boardd.protocol.commands import MAX_PLAYERS, Player
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Conceded, Substituted


def check_room(
    game: Game[Any], before: Sequence[Side], sides: tuple[Side, ...], joiner: Player
) -> None:
    """Refuse sides that the game could not begin a leg with."""
    name = joiner.name
    if sum(len(side.players) for side in sides) > MAX_PLAYERS:
        raise Refusal(f"a game has at most {MAX_PLAYERS} players; start a new one with {name}")
    if len(sides) > game.max_sides:
        counting = ", counting those that left" if game.absent_sides else ""
        raise Refusal(
            f"this game has room for {game.max_sides} sides{counting}; "
            f"put {name} in a team, or start a new game"
        )
    if joiner.handicap and len(sides) == len(before):
        raise Refusal(f"a team keeps its handicap; let {name} join it without one")
    try:
        type(game)(game.options, sides, Leg(game.leg.number + 1, 0, game.leg.seed), None)
    except Refusal as refusal:
        instead = "give another handicap" if joiner.handicap else f"start a new game with {name}"
        raise Refusal(f"{refusal}; {instead}") from None


def check_somebody_stays(game: Game[Any], absent: Sequence[str]) -> None:
    """`absent` has those who would then have left."""
    if len(absent_sides(game.sides, absent)) == len(game.sides):
        raise Refusal("nobody would be left to play; put the game away, or start another")


def check_partners(
    game: Game[Any], sides: Sequence[Side], seat: Seat, absent: Sequence[str]
) -> None:
    """Refuse to let a player leave a team that the game needs whole."""
    if seat.side not in absent_sides(sides, absent) and (rule := game.why_partners_must_stay()):
        raise Refusal(f"{rule}; {sides[seat.side].name} can leave as a team")


def announce_substitute(game: Game[Any], move: SubstituteMove) -> None:
    """Give the game its recap and its event, or refuse."""
    old, new = move.replaced, move.name
    if not (seat := seat_of(game.sides, old)):
        raise Refusal(f"{old} has yet to play; let them leave, and let {new} join")
    game.recap = f"{new} takes over from {old}."
    game.events.append(Substituted(side=seat.side, player=old, by=new, message=game.recap))


def announce_concession(
    game: Game[Any], sides: Sequence[Side], absent: Sequence[str], move: ConcedeMove
) -> None:
    """Give the game its recap and its event, or refuse."""
    name, playing = sides[move.side].name, game.sides_in
    if move.what == "match":
        gone = absent_sides(game.sides, absent)
        playing = [side for side in range(len(game.sides)) if side not in gone]
    if move.side not in playing:
        raise Refusal(f"{name} is not playing in this {move.what}")
    if len(playing) == 1:
        raise Refusal("there is nobody to concede to; put the game away, or start another")
    message = f"{name} conceded the {move.what}."
    # With one opponent, the recap goes on to say what they have won.
    game.recap = f"{name} conceded." if len(playing) == 2 else message
    game.events.append(Conceded(side=move.side, what=move.what, message=message))


def no_next_leg(name: str) -> str:
    return f"this game cannot be joined in mid-leg, and no leg follows; start a new one with {name}"


def of_joining(side: Side, name: str, is_back: bool, waits: bool) -> str:
    what = "is back" if is_back else f"joined {side.name if len(side.players) > 1 else 'the game'}"
    return f"{name} {what}{', and plays from the next leg' if waits else ''}."


def of_leaving(players: Sequence[str]) -> str:
    return f"{listed(players)} left the game."


def with_outcome(recap: str, outcome: str) -> str:
    """Join on the game's own sentence about the round or the leg that the leaving has ended."""
    outcome = f"t{outcome[1:]}" if outcome.startswith("The ") else outcome
    return f"{recap.removesuffix('.')}, and {outcome}"
