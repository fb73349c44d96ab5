"""What a dart, the button and an action add to a script, in each phase."""

from dataclasses import replace
from typing import Any

from boardd.engine.actions import Action
from boardd.engine.game import Game
from boardd.engine.match.move_log import MoveLog
from boardd.engine.match.moves import ActionMove, Cause, DartMove, GoOn
from boardd.engine.match.sides import Seat
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import MISS, Segment


def throw(
    log: MoveLog,
    origin: int,
    segment: Segment,
    x: float | None = None,
    y: float | None = None,
    ignored_as: int | None = None,
) -> None:
    leg, seat = _make_ready_for_a_dart(log, origin)
    log.append(DartMove(origin, leg, seat, segment, x, y, ignored_as=ignored_as))


def throw_again(log: MoveLog, dart: DartMove) -> None:
    """The same dart, for whoever is up now."""
    leg, seat = _make_ready_for_a_dart(log, dart.origin)
    log.append(replace(dart, leg=leg, seat=seat))


def _make_ready_for_a_dart(log: MoveLog, origin: int) -> tuple[int, Seat]:
    _check_unfinished(log)
    if log.match.phase == "takeout":
        go_on(log, origin, "play")
    game = log.match.game
    if not game.takes_dart():
        raise _waiting_for_an_action(game)
    return game.leg.number, game.turn.seat


def press_button(log: MoveLog, origin: int, cause: Cause) -> None:
    _check_unfinished(log)
    match, game = log.match, log.match.game
    if match.phase == "deciding":
        if not (choice := game.usual_choice()):
            raise _waiting_for_an_action(game)
        act(log, origin, choice, cause)
    elif match.phase == "throwing" and game.button == "one_miss":
        throw(log, origin, MISS)
    else:
        turn = game.turn
        while match.phase == "throwing" and game.turn is turn:
            assume_miss(log, origin)
        if match.phase == "takeout":
            go_on(log, origin, cause)


def act(
    log: MoveLog, origin: int, action: Action, cause: Cause = "play", about: object = None
) -> None:
    _check_unfinished(log)
    match = log.match
    if match.phase == "takeout" and (match.game.turn.over or action.why_not(match.game)):
        go_on(log, origin, "play")
    if not about and (number := getattr(action, "dart", None)) is not None:
        about = log.dart(number).identity
    leg, seat = match.game.leg.number, match.game.turn.seat
    log.append(ActionMove(origin, leg, seat, action, about, cause=cause))


def assume_miss(log: MoveLog, origin: int) -> None:
    game = log.match.game
    log.append(DartMove(origin, game.leg.number, game.turn.seat, MISS, assumed=True))


def go_on(log: MoveLog, origin: int, cause: Cause) -> None:
    match = log.match
    log.append(GoOn(origin, match.game.leg.number, match.between_legs, cause=cause))


def _waiting_for_an_action(game: Game[Any]) -> Refusal:
    choices = ", ".join(action.name for action in game.actions if not action.why_not(game))
    cause = "this game's results are entered" if game.is_entered else "no dart is due"
    return Refusal(f"{cause}; the actions now are {choices}")


def _check_unfinished(log: MoveLog) -> None:
    if log.match.phase == "finished":
        raise Refusal("the game is finished; undo, rematch or start another")
