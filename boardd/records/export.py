"""Writes records as files for other programs."""

import csv
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from io import StringIO
from typing import TextIO

from boardd.engine.medley import MEDLEY
from boardd.protocol.direction import escape_overrides
from boardd.protocol.record import MatchRecord

COLUMNS = (
    "board game_id game started finished set leg round dart player bot side"
    " segment value points marks x y counted medley cork"
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Writer = Callable[[MatchRecord], None]


def json_lines(file: TextIO) -> Writer:
    return lambda record: print(record.model_dump_json(), file=file)


def spreadsheet(file: TextIO) -> Writer:
    """Write the heading, and return what writes a row for each dart of a record."""
    csv.writer(file).writerow(COLUMNS.split())

    def write(record: MatchRecord) -> None:
        started = ""
        with suppress(ValueError, OverflowError):
            started = datetime.fromtimestamp(record.started, UTC).isoformat(timespec="seconds")
        where, when = (as_text(record.board), record.game_id), (started, record.finished)
        games, is_medley = {leg.leg: leg.game for leg in record.legs}, record.game == MEDLEY
        throwers: dict[int | None, tuple[object, ...]] = {None: ("", "", "")}
        for number, player in enumerate(record.players):
            throwers[number] = as_text(player.name), player.bot, str(player.side)
        # Each write to the file has a cost of its own, so a record's rows go together.
        writer = csv.writer(rows := StringIO())
        for n, dart in enumerate(record.darts, 1):
            who, in_set, leg, in_round, bed, *scored, ok, x, y = dart
            place = *where, games.get(leg, record.game), *when, in_set, leg, in_round, n
            thrown = *throwers[who], bed, bed.points, *scored, x, y, ok
            writer.writerow((*place, *thrown, is_medley, in_round == 0))
        file.write(rows.getvalue())

    return write


def as_text(typed: str) -> str:
    """Quote a name that a spreadsheet would run as a formula, and keep it to its cell."""
    return escape_overrides(f"'{typed}" if typed.startswith(FORMULA_STARTS) else typed)
