"""Takes a match from one board to another, whatever its game: the new board plays its moves."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from boardd.engine.match.moves import DartMove, Move
from boardd.engine.session.entries import TakeBackAll, TakeMoves, TakeNewcomer, Transfer
from boardd.engine.session.handlers import handle
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol.events import Event, Resumed, Revised


def entries_to_go_on_from(source: Scoresheet) -> list[Transfer]:
    """Return what follows `source.start` on the new board."""
    return [*map(TakeNewcomer, source.newcomers), TakeMoves(source)]


@handle.register
def _take_newcomer(entry: TakeNewcomer, sheet: Scoresheet, seq: int) -> list[Event]:
    sheet.note_newcomer(entry.player)
    return [Resumed(game_id=sheet.game_id)]


@handle.register
def _take_moves(entry: TakeMoves, sheet: Scoresheet, seq: int) -> list[Event]:
    # Each event's moves stay one change, so that an undo still takes back one dart.
    for _, moves in groupby(entry.source.moves, attrgetter("origin")):
        with sheet.change():
            sheet.extend(_renumbered(move, seq) for move in moves)
    sheet.last_dart_id = entry.source.last_dart_id
    return [Resumed(game_id=sheet.game_id)]


@handle.register
def _take_back_all(_: TakeBackAll, sheet: Scoresheet, seq: int) -> list[Event]:
    with sheet.change(0):
        pass
    message = "This match was moved to another board."
    return [Revised(type="undo", dart=1, darts=0, message=message)]


def _renumbered(move: Move, seq: int) -> Move:
    """The old board's event numbers mean nothing here."""
    if isinstance(move, DartMove):
        return replace(move, origin=seq, ignored_as=None)
    return replace(move, origin=seq)
