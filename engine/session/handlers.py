"""What each entry does to the current match. A new command needs its model and a handler here.

A handler returns what happened, and the caller numbers those events from `seq`. If it raises
`Refusal`, it must have changed nothing, which `Scoresheet.change` sees to.
"""

from contextlib import ExitStack
from functools import singledispatch

from boardd.engine.actions import read_action
from boardd.engine.match import repairs
from boardd.engine.match.edits import HitIgnored, SignalJudged
from boardd.engine.match.judgements import IgnoredHit, Judgement, Reading
from boardd.engine.match.moves import LineUpMove
from boardd.engine.session import joining, wording
from boardd.engine.session.entries import (
    Amended,
    ByBot,
    Ignore,
    Judged,
    Revision,
    TakeBackDart,
    TakeBackTo,
)
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol import commands
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event, Ignored, IgnoreReason, NextIgnored, Revised, RevisionKind
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit


@singledispatch
def handle(entry: object, sheet: Scoresheet, seq: int) -> list[Event]:
    raise TypeError(f"{type(entry).__name__} has no handler")


def is_handled(entry: object) -> bool:
    return type(entry) in handle.registry


# Play


@handle.register
def _dart(dart: commands.Dart, sheet: Scoresheet, seq: int) -> list[Event]:
    with sheet.change():
        sheet.throw(seq, dart.segment, dart.x, dart.y)
    return sheet.events


@handle.register
def _next(_: commands.Next, sheet: Scoresheet, seq: int) -> list[Event]:
    with sheet.change():
        sheet.press_button(seq, "next")
    return sheet.events


@handle.register
def _act(act: commands.Act, sheet: Scoresheet, seq: int) -> list[Event]:
    action = read_action(sheet.match.game_due.actions, act.name, act.model_extra or {})
    number = getattr(action, "dart", None)
    with sheet.change():
        sheet.act(seq, action, about=0 if number is None else sheet.dart(number).id)
    return sheet.events


@handle.register
def _by_bot(entry: ByBot, sheet: Scoresheet, seq: int) -> list[Event]:
    events = handle(entry.move, sheet, seq)
    sheet.join_to_the_last()
    return events


# Coming and going


@handle.register
def _join(command: commands.Join, sheet: Scoresheet, seq: int) -> list[Event]:
    joining.join(sheet, command, seq)
    return sheet.events


@handle.register
def _leave(command: commands.Leave, sheet: Scoresheet, seq: int) -> list[Event]:
    joining.leave(sheet, command, seq)
    return sheet.events


@handle.register
def _substitute(command: commands.Substitute, sheet: Scoresheet, seq: int) -> list[Event]:
    joining.substitute(sheet, command, seq)
    return sheet.events


@handle.register
def _concede(command: commands.Concede, sheet: Scoresheet, seq: int) -> list[Event]:
    joining.concede(sheet, command, seq)
    return sheet.events


# Undo and repairs


@handle.register
def _undo(_: commands.Undo, sheet: Scoresheet, seq: int) -> list[Event]:
    sheet.undo()
    return [_revised(sheet, "undo")]


@handle.register
def _redo(_: commands.Redo, sheet: Scoresheet, seq: int) -> list[Event]:
    is_play = sheet.redo()
    return [_revised(sheet, "redo"), *(sheet.events if is_play else ())]


@handle.register
def _correct(command: commands.Correct, sheet: Scoresheet, seq: int) -> list[Event]:
    repairs.correct(sheet, command)
    return [_revised(sheet, "correct", command.segment)]


@handle.register
def _insert(command: commands.Insert, sheet: Scoresheet, seq: int) -> list[Event]:
    repairs.insert(sheet, command, seq)
    return [_revised(sheet, "insert", command.segment)]


@handle.register
def _remove(command: commands.Remove, sheet: Scoresheet, seq: int) -> list[Event]:
    repairs.remove(sheet, command)
    return [_revised(sheet, "remove")]


@handle.register
def _count(command: commands.Count, sheet: Scoresheet, seq: int) -> list[Event]:
    if command.seq is None and not sheet.ignored:
        raise Refusal("no hit has been ignored in this game")
    wanted = next(reversed(sheet.ignored)) if command.seq is None else command.seq
    if not (hit := sheet.ignored.get(wanted)):
        raise Refusal(f"event {wanted} is not a hit that was ignored in this game")
    if repairs.is_counted(sheet, hit):
        raise Refusal(f"the hit of event {wanted} is counted already")
    repairs.count(sheet, hit)
    return [_revised(sheet, "count", hit.segment)]


@handle.register
def _split_turn(command: commands.SplitTurn, sheet: Scoresheet, seq: int) -> list[Event]:
    repairs.split_turn(sheet, command, sheet.ignored.values())
    return [_revised(sheet, "split_turn")]


# A board's signals


@handle.register
def _ignore(entry: Ignore, sheet: Scoresheet, seq: int) -> list[Event]:
    return [_ignored(sheet, seq, seq, entry.signal, entry.reason)]


@handle.register
def _judged(entry: Judged, sheet: Scoresheet, seq: int) -> list[Event]:
    signal, reading = entry.signal, entry.reading
    events: list[Event] = []
    if reading is not Reading.IGNORED:
        with sheet.change():
            sheet.follow(seq, signal, reading)
        events = sheet.events
        if entry.gap is None:
            sheet.confirm_judgements()
    if not reading.counts:
        events = [_ignored(sheet, seq, seq, signal, entry.reason), *events]
    if entry.gap is not None:
        sheet.note_judged(SignalJudged(entry.board, Judgement(seq, signal, entry.gap, reading)))
    return events


@handle.register
def _revision(entry: Revision, sheet: Scoresheet, seq: int) -> list[Event]:
    latest, earlier = entry.unrevised, entry.earlier
    before = sheet.revisable[latest.board][-len(earlier) :]
    start, darts_before = (
        sheet.index_at(earlier[0].origin),
        sheet.seen_darts_since(earlier[0].origin),
    )
    with ExitStack() as on_failure:
        # The signal is first played as it stood, so that one undo takes back only the revision.
        if latest.reading is not Reading.IGNORED:
            with sheet.change():
                sheet.follow(seq, latest.signal, latest.reading)
            on_failure.callback(sheet.drop_the_last)
        with sheet.change(start):
            for origin, signal, _, reading in earlier:
                sheet.follow(origin, signal, reading)
            sheet.events = []
            sheet.follow(seq, latest.signal, entry.reading)
        on_failure.pop_all()

    darts = sheet.seen_darts_since(earlier[0].origin)
    message = wording.of_revision(before, entry, darts_before, darts)
    events: list[Event] = [_revised(sheet, "revise", message=message)]
    for origin, signal, _, _ in earlier:
        if origin in darts_before and origin not in darts and isinstance(signal, Hit):
            reason: IgnoreReason = "stuck" if latest.reason == "stuck" else "takeout"
            number = darts_before[origin][0]
            events.append(_ignored(sheet, seq + len(events), origin, signal, reason, number))
    if not entry.reading.counts:
        events.append(_ignored(sheet, seq + len(events), seq, latest.signal, latest.reason))
    elif not latest.reading.counts:
        # An undo leaves this hit ignored, so `count` must be able to find it.
        _ignored(sheet, seq, seq, latest.signal, latest.reason)
    if latest.gap is None:
        sheet.confirm_judgements()
    else:
        judgement = Judgement(seq, latest.signal, latest.gap, entry.reading)
        readings = tuple(each.reading for each in earlier)
        sheet.note_judged(SignalJudged(latest.board, judgement, readings))
    return events + sheet.events


@handle.register
def _take_back_dart(entry: TakeBackDart, sheet: Scoresheet, seq: int) -> list[Event]:
    if number := sheet.last_thrown_before(entry.since):
        start, message = sheet.index_of_dart(number), wording.of_take_back(sheet.dart(number))
    else:
        start, message = sheet.index_at(entry.since), "There is no dart to take back."
    with sheet.change(start) as tail:
        sheet.extend(move for move in tail if isinstance(move, LineUpMove))
    return [_revised(sheet, "undo", message=message)]


@handle.register
def _take_back_to(entry: TakeBackTo, sheet: Scoresheet, seq: int) -> list[Event]:
    kept = sheet.match.darts
    while sheet.changes > entry.changes:
        sheet.undo()
        kept = min(kept, sheet.darts_kept)
    sheet.darts_kept = kept
    return [_revised(sheet, "undo", message="Those hits opened the menu, so they do not count.")]


@handle.register
def _amended(entry: Amended, sheet: Scoresheet, seq: int) -> list[Event]:
    was = sheet.dart(entry.repair.dart).segment
    [event] = events = handle(entry.repair, sheet, seq)
    assert isinstance(event, Revised)
    event.message = wording.of_amendment(was, event.segment)
    return events


def _revised(
    sheet: Scoresheet,
    kind: RevisionKind,
    segment: Segment | None = None,
    message: str | None = None,
) -> Revised:
    first, darts = sheet.darts_kept + 1, sheet.match.darts
    return Revised(type=kind, dart=first, darts=darts, segment=segment, message=message)


def _ignored(
    sheet: Scoresheet,
    seq: int,
    origin: int,
    signal: Hit | Cue,
    reason: IgnoreReason,
    dart: int | None = None,
) -> Event:
    """Keep a hit for `count`, and return the event that reports it."""
    if isinstance(signal, Hit):
        hit = IgnoredHit(origin, signal.segment, signal.x, signal.y, reason)
        sheet.note_ignored(HitIgnored(seq, hit))
    elif (game := sheet.match.game).has_passed_without_a_pull:
        return NextIgnored(again_is_a_miss=game.turn.player not in sheet.bots)
    return ignored_event(signal, reason, dart)


def ignored_event(signal: Hit | Cue, reason: IgnoreReason, dart: int | None = None) -> Event:
    if isinstance(signal, Cue):
        return NextIgnored()
    return Ignored(segment=signal.segment, reason=reason, dart=dart)
