"""What a dart, the button and an action add to a script, in each phase."""

from dataclasses import replace
from typing import Any

from boardd.engine.actions import Action
from boardd.engine.game import Game
from boardd.engine.moves import ActionMove, Cause, DartMove, GoOn
from boardd.engine.script import Script
from boardd.engine.sides import Seat
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import MISS, Segment


def throw(
    script: Script,
    origin: int,
    segment: Segment,
    x: float | None = None,
    y: float | None = None,
    ignored_as: int | None = None,
) -> None:
    leg, seat = _make_ready_for_a_dart(script, origin)
    script.append(DartMove(origin, leg, seat, segment, x, y, ignored_as=ignored_as))


def throw_again(script: Script, dart: DartMove) -> None:
    """The same dart, for whoever is up now."""
    leg, seat = _make_ready_for_a_dart(script, dart.origin)
    script.append(replace(dart, leg=leg, seat=seat))


def _make_ready_for_a_dart(script: Script, origin: int) -> tuple[int, Seat]:
    _check_unfinished(script)
    if script.match.phase == "takeout":
        go_on(script, origin, "play")
    game = script.match.game
    if not game.takes_dart():
        raise _waiting_for_an_action(game)
    return game.leg.number, game.turn.seat


def press_button(script: Script, origin: int, cause: Cause) -> None:
    _check_unfinished(script)
    match, game = script.match, script.match.game
    if match.phase == "deciding":
        if not (choice := game.usual_choice()):
            raise _waiting_for_an_action(game)
        act(script, origin, choice, cause)
    elif match.phase == "throwing" and game.button == "one_miss":
        throw(script, origin, MISS)
    else:
        turn = game.turn
        while match.phase == "throwing" and game.turn is turn:
            assume_miss(script, origin)
        if match.phase == "takeout":
            go_on(script, origin, cause)


def act(
    script: Script, origin: int, action: Action, cause: Cause = "play", about: object = None
) -> None:
    _check_unfinished(script)
    match = script.match
    if match.phase == "takeout" and (match.game.turn.over or action.why_not(match.game)):
        go_on(script, origin, "play")
    if not about and (number := getattr(action, "dart", None)) is not None:
        about = script.dart(number).identity
    leg, seat = match.game.leg.number, match.game.turn.seat
    script.append(ActionMove(origin, leg, seat, action, about, cause=cause))


def assume_miss(script: Script, origin: int) -> None:
    game = script.match.game
    script.append(DartMove(origin, game.leg.number, game.turn.seat, MISS, assumed=True))


def go_on(script: Script, origin: int, cause: Cause) -> None:
    match = script.match
    script.append(GoOn(origin, match.game.leg.number, match.between_legs, cause=cause))


def _waiting_for_an_action(game: Game[Any]) -> Refusal:
    choices = ", ".join(action.name for action in game.actions if not action.why_not(game))
    cause = "this game's results are entered" if game.is_entered else "no dart is due"
    return Refusal(f"{cause}; the actions now are {choices}")


def _check_unfinished(script: Script) -> None:
    if script.match.phase == "finished":
        raise Refusal("the game is finished; undo, rematch or start another")
