"""Putting right what the board, or a person, got wrong earlier in a match."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from boardd.engine import play
from boardd.engine.entries import Ignore
from boardd.engine.moves import ActionMove, DartMove, GoOn, Move
from boardd.engine.script import Script
from boardd.protocol.commands import Correct, Insert
from boardd.protocol.errors import Refusal


def correct(script: Script, command: Correct) -> None:
    wrong = script.dart(command.dart)
    with script.change(script.index_of_dart(command.dart)) as tail:
        right = replace(wrong, segment=command.segment, x=command.x, y=command.y, assumed=False)
        script.extend([right, *tail[1:]])


def insert(script: Script, command: Insert, seq: int) -> None:
    """The new dart joins the hand of the one that now has its number."""
    if command.dart == len(script.dart_indexes) + 1:
        with script.change():
            play.throw(script, seq, command.segment, command.x, command.y)
        return
    beside = script.dart(command.dart)
    with script.change(script.index_of_dart(command.dart)) as tail:
        new = DartMove(
            beside.origin, beside.leg, beside.seat, command.segment, command.x, command.y
        )
        if not script.append(new):
            raise Refusal(f"a dart at {command.dart} would follow a bust or a win, and not count")
        script.extend(_with_room_for_a_dart(tail))


def remove(script: Script, number: int) -> None:
    if script.dart(number).assumed:
        raise Refusal(f"dart {number} is a miss that the button stands for; correct it or undo")
    with script.change(script.index_of_dart(number)) as tail:
        hand = _hand(tail)
        script.extend(hand[1:])
        later = tail[len(hand) :]
        # Its place in a hand that is over goes to the dart that the board did not see.
        pulled = later and isinstance(later[0], GoOn) and not later[0].opens_leg
        if pulled and script.match.phase == "throwing" and script.match.game.button != "one_miss":
            play.assume_miss(script, later[0].origin)
        script.extend(later)


def count(script: Script, seq: int, hit: Ignore, was_taken_back: bool) -> None:
    """Play the hit where it came. If that was in `takeout`, it opens the next hand."""
    start = bisect_left(script.moves, seq, key=lambda move: move.origin)
    if any(isinstance(move, DartMove) and move.ignored_as == seq for move in script.moves[start:]):
        raise Refusal(f"the hit of event {seq} is counted already")
    counted = script.counted[start:]
    with script.change(start) as tail:
        goes_on_early = script.match.phase == "takeout"
        play.throw(script, seq, hit.segment, hit.x, hit.y, ignored_as=seq)
        if goes_on_early and tail and isinstance(tail[0], GoOn):
            if was_taken_back and tail[0].cause == "button":
                # If the hit was a dart, the button that took it back meant that the rest missed.
                _play_on(script, tail, counted)
                return
            tail = tail[1:]
        script.extend(_with_room_for_a_dart(tail))


def split_turn(script: Script, number: int, ignored: Mapping[int, Ignore]) -> None:
    """Play on as if the button had been pressed before this dart."""
    start, first = script.index_of_dart(number), script.dart(number)
    if first.assumed:
        raise Refusal(f"dart {number} is a miss that the button stands for, not a thrown dart")
    if start == 0 or isinstance(script.moves[start - 1], GoOn):
        raise Refusal(f"dart {number} is the first of its hand already")
    counted = script.counted[start:]
    with script.change(start) as tail:
        hand = _hand(tail)
        play.press_button(script, first.origin, "next")
        for move in hand:
            _enter_again(script, move)
        later = tail[len(hand) :]
        # The false end of the turn began a hold, which swallowed the rest of this player's darts.
        for seq, hit in ignored.items():
            held = first.origin < seq and (not later or seq < later[0].origin)
            if held and hit.reason == "takeout" and script.match.phase == "throwing":
                origin = max(seq, script.moves[-1].origin)
                play.throw(script, origin, hit.segment, hit.x, hit.y, ignored_as=seq)
        _play_on(script, later, counted[len(hand) :])


def _play_on(script: Script, moves: list[Move], counted: list[bool]) -> None:
    """Give each dart to whoever is up now, until the old throwers are right again."""
    for index, move in enumerate(moves):
        if _is_back_in_step(script, moves, index):
            script.extend(moves[index:])
            return
        # A `next` straight after a false end of turn only called up the player who was throwing.
        called_up = index == 0 and isinstance(move, GoOn) and move.cause == "next"
        if counted[index] and not (called_up and script.match.phase == "throwing"):
            _enter_again(script, move)


def _enter_again(script: Script, move: Move) -> None:
    """Repeat what a person did, for whoever is up now. What only followed from it is left out."""
    if script.match.phase == "finished":
        return
    match move:
        case DartMove(assumed=False):
            play.throw(script, move.origin, move.segment, move.x, move.y, move.ignored_as)
        case GoOn(cause="next" | "button"):
            play.press_button(script, move.origin, move.cause)
        case ActionMove():
            play.act(script, move.origin, move.action)


def _is_back_in_step(script: Script, moves: list[Move], index: int) -> bool:
    match = script.match
    match moves[index : index + 2]:
        case [GoOn() as pull, DartMove() as dart] if match.phase == "takeout":
            now = match.game.leg.number, match.between_legs, match.upcoming
            return now == (pull.leg, pull.opens_leg, dart.seat)
    return False


def _hand(moves: list[Move]) -> list[Move]:
    """The moves up to the next pulling of darts."""
    return list(takewhile(lambda move: not isinstance(move, GoOn), moves))


def _with_room_for_a_dart(moves: list[Move]) -> list[Move]:
    """A dart that turns up takes the place of a miss that was only assumed."""
    assumed = [move for move in _hand(moves) if isinstance(move, DartMove) and move.assumed]
    return [move for move in moves if move not in assumed[-1:]]
