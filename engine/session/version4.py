"""Reads the entries that boardd 0.1.0 stored in journals of version 4, and exported."""

from contextlib import ExitStack
from typing import NamedTuple

from boardd.engine.match.edits import HitIgnored
from boardd.engine.match.judgements import IgnoredHit, Reading
from boardd.engine.match.sides import form_sides
from boardd.engine.session.entries import ByBot, Entry, Ignore, Judged
from boardd.engine.session.handlers import handle
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol import commands
from boardd.protocol.events import Event, Ignored
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit


class TakeBack(NamedTuple):
    """The button showed that the last hits came from pulling darts."""

    hits: int


@handle.register
def _take_back(entry: TakeBack, sheet: Scoresheet, seq: int) -> list[Event]:
    numbers = range(sheet.match.darts - entry.hits + 1, sheet.match.darts + 1)
    darts = {number: sheet.dart(number) for number in numbers}
    with ExitStack() as on_refusal:
        for _ in numbers:
            sheet.undo()
            on_refusal.callback(sheet.redo)
        with sheet.change():
            sheet.press_button(seq + entry.hits, "button")
        on_refusal.pop_all()
    events: list[Event] = []
    for own_seq, (number, dart) in enumerate(darts.items(), seq):
        hit = IgnoredHit(own_seq, dart.segment, dart.x, dart.y, "takeout", True)
        sheet.note_ignored(HitIgnored(own_seq, hit))
        events.append(Ignored(segment=hit.segment, reason=hit.reason, dart=number))
    return events + sheet.events


def with_shared_handicaps(start: commands.Start) -> commands.Start:
    """Return the start as 0.1.0 played it, where partners under `freeze` split their handicaps."""
    if start.game != "x01" or not start.options.get("freeze"):
        return start
    halves = {
        player: side.handicap // 2 for side in form_sides(start.players) for player in side.players
    }
    players = [
        player.model_copy(update={"handicap": halves[player.name] or None})
        for player in start.players
    ]
    return start.model_copy(update={"players": players})


def read_entry(stored: Json) -> Entry | TakeBack:
    """Return a stored entry, or raise `ValueError`, `LookupError` or `TypeError` if it is bad.

    A game's `start` is read by `storage.load_start`.
    """
    match stored["type"]:
        case "button":
            return Judged(Cue.BUTTON, Reading.COUNTS)
        case "take_back":
            if type(hits := stored["hits"]) is not int or hits < 1:
                raise ValueError("hits: expected a number from 1")
            return TakeBack(hits)
        case "ignore":
            hit = Hit.on(Segment(stored["segment"]), stored.get("x"), stored.get("y"))
            return Ignore(hit, stored["reason"])
        case "bot":
            return ByBot(_read_move(stored["move"]))
        case "undo":
            return commands.Undo()
        case "redo":
            return commands.Redo()
        case "correct" | "insert" as kind:
            repair = commands.Correct if kind == "correct" else commands.Insert
            x, y = stored.get("x"), stored.get("y")
            return repair(dart=stored["dart"], segment=stored["segment"], x=x, y=y)
        case "remove":
            return commands.Remove(dart=stored["dart"])
        case "count":
            return commands.Count(seq=stored.get("seq"))
        case "split_turn":
            return commands.SplitTurn(dart=stored["dart"])
        case "abort":
            return commands.Abort()
        case "resume":
            return commands.Resume(game_id=stored.get("game_id"))
    return _read_move(stored)


def _read_move(stored: Json) -> commands.Dart | commands.Act | commands.Next:
    match stored["type"]:
        case "dart":
            return commands.Dart(segment=stored["segment"], x=stored.get("x"), y=stored.get("y"))
        case "next":
            return commands.Next()
        case "action":
            parameters = {k: v for k, v in stored.items() if k not in ("type", "id", "name")}
            return commands.Act(name=stored["name"], **parameters)
    raise ValueError("this is no entry of a game")
