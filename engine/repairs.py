"""Putting right what the board, or a person, got wrong earlier in a match.

Later darts stay with their throwers, unless the mistake itself put them out of step. Then they
are dealt again, each to whoever is up.
"""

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

MOST_PRESSES_IN_A_TURN = 16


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
        if _alternates_dart_by_dart(script):
            _deal_again(script, tail)
        else:
            script.extend(_with_room_for_a_dart(tail))


def remove(script: Script, number: int) -> None:
    if script.dart(number).assumed:
        raise Refusal(f"dart {number} is a miss that the button stands for; correct it or undo")
    with script.change(script.index_of_dart(number)) as tail:
        if _alternates_dart_by_dart(script):
            _deal_again(script, tail[1:])
            return
        hand = _hand(tail)
        script.extend(hand[1:])
        later = tail[len(hand) :]
        # Its place in a hand that is over goes to the dart that the board did not see.
        is_over = later and not (isinstance(later[0], GoOn) and later[0].opens_leg)
        if is_over and script.match.phase == "throwing" and script.match.game.button != "one_miss":
            play.assume_miss(script, later[0].origin)
        script.extend(later)


def count(script: Script, seq: int, hit: Ignore, was_taken_back: bool) -> None:
    """Play the hit where it came. If that was after a hand's last dart, it opens the next hand."""
    start = bisect_left(script.moves, seq, key=lambda move: move.origin)
    if any(isinstance(move, DartMove) and move.ignored_as == seq for move in script.moves[start:]):
        raise Refusal(f"the hit of event {seq} is counted already")

    def play_hit(tail: list[Move]) -> tuple[GoOn | None, list[Move]]:
        """Return the pull that the hit now comes after, if any, and the moves still to play."""
        match = script.match
        while tail and isinstance(tail[0], ActionMove) and _awaits_a_decision(script):
            script.append(tail[0])
            tail = tail[1:]
        if _awaits_a_decision(script):
            play.press_button(script, _not_before_the_last(script, seq), "next")
        pull = tail[0] if match.phase == "takeout" and tail else None
        play.throw(script, _not_before_the_last(script, seq), hit.segment, hit.x, hit.y, seq)
        return (pull, tail[1:]) if isinstance(pull, GoOn) else (None, tail)

    try:
        with script.change(start) as tail:
            pull, later = play_hit(tail)
            if was_taken_back and pull and pull.cause == "button":
                # If the hit was a dart, the button that took it back meant that the rest missed.
                _deal_again(script, [pull, *later])
            else:
                script.extend(_with_room_for_a_dart(later))
    except Refusal as refusal:
        if refusal.code != "conflict":
            raise
        # The hand was filled up with the next player's dart.
        with script.change(start) as tail:
            _deal_again(script, play_hit(tail)[1])


def split_turn(script: Script, number: int, ignored: Mapping[int, Ignore]) -> None:
    """Play on as if the button had ended the turn before this dart."""
    first = script.dart(number)
    if first.assumed:
        raise Refusal(f"dart {number} is a miss that the button stands for, not a thrown dart")
    with script.change(script.index_of_dart(number)) as tail:
        turn = script.match.game.turn
        for _ in range(MOST_PRESSES_IN_A_TURN):
            play.press_button(script, first.origin, "next")
            if turn.over:
                break
        hand = _hand(tail)
        _deal_again(script, hand)
        later = tail[len(hand) :]
        # The false end of the turn swallowed the rest of this player's darts.
        for seq, hit in ignored.items():
            held = first.origin < seq and (not later or seq < later[0].origin)
            if held and hit.reason in ("takeout", "deciding") and script.match.phase == "throwing":
                play.throw(
                    script, _not_before_the_last(script, seq), hit.segment, hit.x, hit.y, seq
                )
        # A `next` straight after it only called up the player who was already throwing.
        if later and later[0].cause == "next" and script.match.phase == "throwing":
            later = later[1:]
        _deal_again(script, later)


def _deal_again(script: Script, moves: list[Move]) -> None:
    """Repeat what people did, until the old throwers are right again."""
    for index, move in enumerate(moves):
        match = script.match
        if match.phase == "finished":
            return
        if _is_back_in_step(script, moves[index : index + 2]):
            script.extend(moves[index:])
            return
        if isinstance(move, DartMove):
            if not move.assumed:
                play.throw_again(script, move)
        elif move.cause == "play":
            if isinstance(move, ActionMove):
                play.act(script, move.origin, move.action, about=move.about)
        # Where the button can mean one miss, those presses are in the script as darts.
        elif match.phase != "throwing" or match.game.button != "one_miss":
            play.press_button(script, move.origin, move.cause)


def _is_back_in_step(script: Script, coming: list[Move]) -> bool:
    match = script.match
    match coming:
        case [GoOn() as pull, DartMove() as dart] if match.phase == "takeout":
            now = match.game.leg.number, match.between_legs, match.upcoming
            return now == (pull.leg, pull.opens_leg, dart.seat)
    return False


def _awaits_a_decision(script: Script) -> bool:
    return script.match.phase == "deciding" and not script.match.game.takes_dart()


def _alternates_dart_by_dart(script: Script) -> bool:
    """Then one dart too many or too few has given all later ones to the wrong side."""
    return script.match.game.darts_per_turn == 1


def _hand(moves: list[Move]) -> list[Move]:
    """The darts up to the next pull or action."""
    return list(takewhile(lambda move: isinstance(move, DartMove), moves))


def _with_room_for_a_dart(moves: list[Move]) -> list[Move]:
    """A dart that turns up takes the place of a miss that was only assumed."""
    assumed = [move for move in _hand(moves) if isinstance(move, DartMove) and move.assumed]
    return [move for move in moves if move not in assumed[-1:]]


def _not_before_the_last(script: Script, origin: int) -> int:
    return max(origin, script.moves[-1].origin) if script.moves else origin
