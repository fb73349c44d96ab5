"""Turns `join`, `leave`, `substitute` and `concede` into moves, by finding out whom they mean."""

from collections.abc import Iterator
from contextlib import contextmanager

from boardd.engine.match.match import Match
from boardd.engine.match.moves import ConcedeMove, JoinMove, LeaveMove, SubstituteMove
from boardd.engine.match.sides import Side, check_has_numbers, seat_of, side_called
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.set_up import check_player
from boardd.protocol.commands import Concede, Join, Leave, Player, Substitute
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import name_key


def join(sheet: Scoresheet, command: Join, seq: int) -> None:
    match, given = sheet.match, command.player
    if given.handicap == "auto":
        message = "the others' handicaps are settled, so give a joiner's as a number"
        raise Refusal(message, "invalid", field="player.handicap")
    given = _with_team_as_named(given, match.sides)
    with _admitting(sheet, given, "player") as (number, player):
        if player.name in match.absent:
            _check_is_the_same(given, player, match.sides, "player")
        elif number in sheet.roster().players and not seat_of(match.sides, player.name):
            message = f"{player.name} was replaced, and can come back only as a substitute"
            raise Refusal(message, field="player")
        sheet.append(JoinMove(seq, match.game.leg.number, number, player))


def substitute(sheet: Scoresheet, command: Substitute, seq: int) -> None:
    match, given = sheet.match, command.by
    for key in ("team", "handicap"):
        if getattr(given, key):
            message = f"a substitute takes over the {key} with the place; give none"
            raise Refusal(message, "invalid", field=f"by.{key}")
    side, (old, *partners) = _present(match, command.player)
    if partners:
        raise Refusal(f"say which player of {match.sides[side].name} is replaced", field="player")
    # The handicap goes with the place, and so does the board, unless another is given.
    place = sheet.player(sheet.number_of(old))
    board = given.board or (None if given.bot else place.board)
    player = given.model_copy(update={"handicap": place.handicap, "board": board})
    with _admitting(sheet, player, "by") as (number, new):
        if seat_of(match.sides, new.name):
            has = "has a place in this game" if new.name in match.absent else "is playing"
            raise Refusal(f"{new.name} {has} already", field="by")
        if sheet.roster().side_of.get(new.name, side) != side:
            raise Refusal(f"{new.name} has played for another side in this game", field="by")
        _check_is_the_same(given, new, match.sides, "by")
        sheet.append(SubstituteMove(seq, match.game.leg.number, number, new.name, old))


def leave(sheet: Scoresheet, command: Leave, seq: int) -> None:
    match = sheet.match
    if match.ranks:
        raise Refusal("the game is finished; start a new one with those who are staying")
    _, leavers = _present(match, command.player)
    with sheet.change():
        sheet.append(LeaveMove(seq, match.game.leg.number, leavers))


def concede(sheet: Scoresheet, command: Concede, seq: int) -> None:
    match = sheet.match
    if match.ranks:
        raise Refusal("the game is finished, so there is nothing to concede")
    side, _ = _present(match, command.player)
    with sheet.change():
        if command.what == "leg" and match.between_legs:
            sheet.go_on(seq, "play")
        sheet.append(ConcedeMove(seq, match.game.leg.number, side, command.what))


@contextmanager
def _admitting(sheet: Scoresheet, player: Player, field: str) -> Iterator[tuple[int, Player]]:
    """Yield the roster's number and player for a name, within a change that brings them in."""
    match, roster = sheet.match, sheet.roster()
    if match.ranks:
        raise Refusal(f"the game is finished; start a new one with {player.name} in it")
    check_has_numbers(player, field)
    check_player(sheet.rules, sheet.start.game, sheet.options, player, field)
    known = {name_key(each.name): (number, each) for number, each in roster.players.items()}
    with sheet.change():
        yield known.get(name_key(player.name), (len(roster.everybody), player))
    if name_key(player.name) not in known:
        sheet.note_newcomer(player)


def _present(match: Match, name: str) -> tuple[int, tuple[str, ...]]:
    """Return the side of a player or a team, and the players meant who have not left."""
    everybody = [each for side in match.sides for each in side.players]
    names = [each for each in everybody if name_key(each) == name_key(name)]
    if not names:
        if (side := side_called(match.sides, name)) is None:
            raise Refusal(unknown("player", name, everybody), "invalid", field="player")
        names = list(match.sides[side].players)
    if not (present := tuple(each for each in names if each not in match.absent)):
        raise Refusal(f"{name} has left already", field="player")
    seat = seat_of(match.sides, present[0])
    assert seat
    return seat.side, present


def _with_team_as_named(player: Player, sides: tuple[Side, ...]) -> Player:
    """A team may be given by any of its players, and in any case."""
    if not player.team or (side := side_called(sides, player.team)) is None:
        return player
    return player.model_copy(update={"team": sides[side].name})


def _check_is_the_same(given: Player, known: Player, sides: tuple[Side, ...], field: str) -> None:
    team = next((side.name for side in sides if known.name in side.players), None)
    was = known.model_dump() | {"team": team}
    for key, value in given.model_dump(exclude={"name"}, exclude_none=True).items():
        if str(value).casefold() != str(was[key]).casefold():
            message = f"{known.name} can come back only as before; give just the name"
            raise Refusal(message, "invalid", field=f"{field}.{key}")
