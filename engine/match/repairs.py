"""Putting right what the board, or a person, got wrong earlier in a match.

Later darts stay with their throwers, unless the mistake itself put them out of step. Then they
are reassigned, each to whoever is up.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from boardd.engine.match.judgements import IgnoredHit
from boardd.engine.match.move_log import MoveLog
from boardd.engine.match.moves import ActionMove, DartMove, GoOn, LeaveMove, LineUpMove, Move
from boardd.protocol.commands import Correct, Insert, Remove, Repair, SplitTurn
from boardd.protocol.errors import Refusal

MOST_PRESSES_IN_A_TURN = 16


def correct(log: MoveLog, command: Correct) -> None:
    wrong = log.dart(command.dart)
    with _changing(log, command) as tail:
        right = replace(wrong, segment=command.segment, x=command.x, y=command.y, assumed=False)
        log.extend([right, *tail[1:]])


def insert(log: MoveLog, command: Insert, seq: int) -> None:
    """Insert a dart into the hand of the dart that now has its number."""
    if command.dart == len(log.dart_indexes) + 1:
        with log.change():
            log.throw(seq, command.segment, command.x, command.y)
        return
    beside = log.dart(command.dart)
    with _changing(log, command) as tail:
        new = DartMove(
            beside.origin,
            beside.leg,
            log.new_dart_id(),
            beside.seat,
            command.segment,
            command.x,
            command.y,
        )
        if not log.append(new):
            raise Refusal(f"a dart at {command.dart} would follow a bust or a win, and not count")
        if command.reassign or _alternates_dart_by_dart(log):
            _reassign(log, tail)
        else:
            log.extend(_with_room_for_a_dart(tail))


def remove(log: MoveLog, command: Remove) -> None:
    _refuse_an_unseen_miss(log, command.dart)
    with _changing(log, command) as tail:
        if _alternates_dart_by_dart(log):
            _reassign(log, tail[1:])
            return
        hand = _hand(tail)
        log.extend(hand[1:])
        later = tail[len(hand) :]
        # If the hand is over, the removed dart's place goes to a miss that the board did not see.
        is_over = later and not (isinstance(later[0], GoOn) and later[0].opens_leg)
        if is_over and log.match.phase == "throwing" and log.match.game.hand_can_end_early:
            log.assume_miss(later[0].origin)
        log.extend(later)


def count(log: MoveLog, hit: IgnoredHit) -> None:
    """Play the hit where it came. If that was after a hand's last dart, it opens the next hand."""
    seq, start = hit.origin, log.index_at(hit.origin)

    def play_hit(tail: list[Move]) -> tuple[GoOn | None, list[Move]]:
        """Return the pull that the hit now comes after, if any, and the moves still to play."""
        match = log.match
        while tail and _comes_before_a_dart(log, tail[0]):
            log.append(tail[0])
            tail = tail[1:]
        if _awaits_a_decision(log):
            log.press_button(_not_before_the_last(log, seq), "next")
        pull = tail[0] if match.phase == "takeout" and tail else None
        log.throw(_not_before_the_last(log, seq), hit.segment, hit.x, hit.y, seq)
        return (pull, tail[1:]) if isinstance(pull, GoOn) else (None, tail)

    try:
        with log.change(start) as tail:
            pull, later = play_hit(tail)
            if hit.taken_back_by_button and pull and pull.cause == "button":
                # If the hit was a dart, the button that took it back meant that the rest missed.
                _reassign(log, [pull, *later])
            else:
                log.extend(_with_room_for_a_dart(later))
    except Refusal as refusal:
        if refusal.code != "conflict":
            raise
        # The hand already has its full number of darts, so its last one was the next player's.
        with log.change(start) as tail:
            _reassign(log, play_hit(tail)[1])


def is_counted(log: MoveLog, hit: IgnoredHit) -> bool:
    """Say whether a repair or the referee has scored a hit since it was ignored."""
    return any(
        hit.origin == (move.ignored_as or move.origin)
        for move in log.moves[log.index_at(hit.origin) :]
        if isinstance(move, DartMove) and not move.assumed
    )


def split_turn(log: MoveLog, command: SplitTurn, ignored: Iterable[IgnoredHit]) -> None:
    """Play on as if the button had ended the turn before this dart."""
    _refuse_an_unseen_miss(log, command.dart)
    first = log.dart(command.dart)
    with _changing(log, command) as tail:
        turn = log.match.game.turn
        for _ in range(MOST_PRESSES_IN_A_TURN):
            log.press_button(first.origin, "next")
            if turn.over:
                break
        hand = _hand(tail)
        _reassign(log, hand)
        later = tail[len(hand) :]
        # The turn seemed to end too soon, so this player's other darts were ignored. Count them.
        for seq, hit in sorted({hit.origin: hit for hit in ignored}.items()):
            if (
                first.origin < seq
                and (not later or seq < later[0].origin)
                and hit.reason in ("takeout", "deciding")
                and log.match.phase == "throwing"
                and not is_counted(log, hit)
            ):
                log.throw(_not_before_the_last(log, seq), hit.segment, hit.x, hit.y, seq)
        # A `next` that follows those darts was only meant to call up this player, so drop it.
        if later and later[0].cause == "next" and log.match.phase == "throwing":
            later = later[1:]
        _reassign(log, later)


@contextmanager
def _changing(log: MoveLog, repair: Repair) -> Iterator[list[Move]]:
    """Yield the moves from the repaired dart on, without any that the repair drops."""
    start, end = log.index_of_dart(repair.dart), len(log.moves)
    if repair.drop_after is not None:
        if repair.drop_after < repair.dart:
            message = f"only play after dart {repair.dart} can be taken back with this"
            raise Refusal(message, "invalid", field="drop_after")
        end = log.index_of_dart(repair.drop_after) + 1
    with log.change(start) as tail:
        # Whoever came or went during the play that is dropped has still come or gone.
        dropped = tail[end - start :]
        yield tail[: end - start] + [move for move in dropped if isinstance(move, LineUpMove)]


def _refuse_an_unseen_miss(log: MoveLog, number: int) -> None:
    if log.dart(number).assumed:
        raise Refusal(f"dart {number} is a miss that the board did not see; correct it or undo")


def _reassign(log: MoveLog, moves: list[Move]) -> None:
    """Replay moves for whoever is up, until the logged throwers are right again."""
    for index, move in enumerate(moves):
        match = log.match
        if isinstance(move, LineUpMove):
            log.append(move)
            continue
        if match.phase == "finished":
            continue
        if _is_back_in_step(log, moves[index : index + 2]):
            log.extend(moves[index:])
            return
        if isinstance(move, DartMove):
            if not move.assumed:
                log.throw_again(move)
        elif move.cause == "play":
            if isinstance(move, ActionMove):
                log.act(move.origin, move.action, about=move.about)
        # Where the button can mean one miss, those presses are in the log as darts.
        elif match.phase != "throwing" or match.game.hand_can_end_early:
            log.press_button(move.origin, move.cause)


def _is_back_in_step(log: MoveLog, coming: list[Move]) -> bool:
    match = log.match
    match coming:
        case [GoOn() as pull, DartMove() as dart] if match.phase == "takeout":
            now = match.game.leg.number, match.between_legs, match.upcoming
            return now == (pull.leg, pull.opens_leg, dart.seat)
    return False


def _comes_before_a_dart(log: MoveLog, move: Move) -> bool:
    """Say whether a move belongs to a pause in which no dart could have been thrown."""
    if isinstance(move, LineUpMove):
        return log.match.phase == "takeout" or _awaits_a_decision(log)
    return isinstance(move, ActionMove) and _awaits_a_decision(log)


def _awaits_a_decision(log: MoveLog) -> bool:
    return log.match.phase == "deciding" and not log.match.game.takes_dart()


def _alternates_dart_by_dart(log: MoveLog) -> bool:
    """In such a game, one dart too many or too few has given all later ones to the wrong side."""
    return log.match.game.darts_per_turn == 1


def _hand(moves: list[Move]) -> list[Move]:
    """Return the moves up to the next pull or action, or until the thrower leaves."""
    thrower = next((move.seat.player for move in moves if isinstance(move, DartMove)), None)

    def is_within(move: Move) -> bool:
        if isinstance(move, LeaveMove):
            return thrower not in move.players
        return isinstance(move, DartMove | LineUpMove)

    return list(takewhile(is_within, moves))


def _with_room_for_a_dart(moves: list[Move]) -> list[Move]:
    """Return the moves without the first hand's last assumed miss, which a new dart replaces."""
    assumed = [move for move in _hand(moves) if isinstance(move, DartMove) and move.assumed]
    return [move for move in moves if move not in assumed[-1:]]


def _not_before_the_last(log: MoveLog, origin: int) -> int:
    return max(origin, log.moves[-1].origin) if log.moves else origin
