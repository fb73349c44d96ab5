"""Turns `join` and `leave` into moves, by finding out whom they mean."""

from boardd.engine.match.moves import JoinMove, LeaveMove
from boardd.engine.match.sides import Side, check_has_numbers, side_called
from boardd.engine.session.scoresheet import Scoresheet, check_player
from boardd.protocol.commands import Join, Leave, Player
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import name_key


def join(sheet: Scoresheet, command: Join, seq: int) -> None:
    match, given = sheet.match, command.player
    if match.ranks:
        raise Refusal(f"the game is finished; start a new one with {given.name} in it")
    if given.handicap == "auto":
        message = "the others' handicaps are settled, so give a joiner's as a number"
        raise Refusal(message, "invalid", field="player.handicap")
    check_has_numbers(given, "player")
    check_player(type(match.game), sheet.start.game, match.game.options, given, "player")
    player, everybody = _with_team_as_named(given, match.sides), sheet.roster().everybody
    number = len(everybody)
    for known_as, known in sheet.roster().players.items():
        if name_key(known.name) == name_key(player.name):
            if known.name in match.absent:
                _check_is_the_same(player, known, match.sides)
            number, player = known_as, known
    with sheet.change():
        sheet.append(JoinMove(seq, match.game.leg.number, number, player))
    if number == len(everybody):
        sheet.note_newcomer(player)


def leave(sheet: Scoresheet, command: Leave, seq: int) -> None:
    match, key = sheet.match, name_key(command.player)
    if match.ranks:
        raise Refusal("the game is finished; start a new one with those who are staying")
    everybody = [name for side in match.sides for name in side.players]
    if not (names := [name for name in everybody if name_key(name) == key]):
        if (side := side_called(match.sides, command.player)) is None:
            raise Refusal(unknown("player", command.player, everybody), "invalid", field="player")
        names = list(match.sides[side].players)
    if not (leavers := tuple(name for name in names if name not in match.absent)):
        raise Refusal(f"{command.player} has left already", field="player")
    with sheet.change():
        sheet.append(LeaveMove(seq, match.game.leg.number, leavers))


def _with_team_as_named(player: Player, sides: tuple[Side, ...]) -> Player:
    """A team may be given by any of its players, and in any case."""
    if not player.team or (side := side_called(sides, player.team)) is None:
        return player
    return player.model_copy(update={"team": sides[side].name})


def _check_is_the_same(given: Player, known: Player, sides: tuple[Side, ...]) -> None:
    own_side = next(side for side in sides if known.name in side.players)
    was = known.model_dump() | {"team": own_side.name}
    for key, value in given.model_dump(exclude={"name"}, exclude_none=True).items():
        if str(value).casefold() != str(was[key]).casefold():
            message = f"{known.name} can come back only as before; give just the name"
            raise Refusal(message, "invalid", field=f"player.{key}")
