"""The journal as files for other programs, a game at a time."""

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, TextIO

from boardd.engine.analysis.review import moments_of
from boardd.engine.match.moves import ActionMove, DartMove
from boardd.engine.session.storage import load_start
from boardd.journal.recovery import restore_game
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.commands import Act, Command, Dart, Next
from boardd.protocol.events import DartThrown
from boardd.protocol.models import name_key
from boardd.records.people import present_name

COLUMNS = (
    "board game_id game started finished set leg round dart player bot side"
    " segment value points marks x y counted"
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class StoredGame(NamedTuple):
    board: str
    game_id: int


def count_games(store: Store) -> int:
    return int(store.database.execute("SELECT count(*) FROM games").fetchone()[0])


def stored_games(store: Store) -> Iterator[StoredGame]:
    return map(
        StoredGame._make, store.database.execute("SELECT board, id FROM games ORDER BY board, id")
    )


def is_played_by(store: Store, game: StoredGame, name: str) -> bool:
    [(_, start)] = store.entries(*game, limit=1)
    names = (present_name(store, *game, each.name) for each in load_start(start).players)
    return name_key(name) in map(name_key, filter(None, names))


def json_lines(store: Store, file: TextIO) -> Callable[[StoredGame], None]:
    """Write each game as the commands that play it."""

    def write(game: StoredGame) -> None:
        sheet = restore_game(store, GAMES, *game)
        commands: list[Command] = [sheet.start]
        for _, move, counted, _ in moments_of(sheet):
            if counted and isinstance(move, DartMove):
                commands.append(Dart(segment=move.segment, x=move.x, y=move.y))
            elif counted and isinstance(move, ActionMove):
                commands.append(Act(name=move.action.name, **move.action.model_dump()))
            elif counted:
                commands.append(Next())
        for command in commands:
            print(command.model_dump_json(exclude_none=True), file=file)

    return write


def spreadsheet(store: Store, file: TextIO) -> Callable[[StoredGame], None]:
    """A row for each dart, as the game now stands."""
    writer = csv.writer(file)
    writer.writerow(COLUMNS.split())

    def write(game: StoredGame) -> None:
        sheet = restore_game(store, GAMES, *game)
        started = ""
        with suppress(ValueError, OverflowError):
            started = datetime.fromtimestamp(store.started_at(*game), UTC).isoformat(
                timespec="seconds"
            )
        about = _text(game.board), game.game_id, sheet.start.game, started, bool(sheet.match.ranks)
        place = 1, 1, 1
        for match, move, counted, events in moments_of(sheet):
            if isinstance(move, DartMove):
                dart = next((event for event in events if isinstance(event, DartThrown)), None)
                side, player = move.seat
                thrower = match.darts, _text(player), sheet.bots.get(player), side
                scored = (dart.points, dart.marks) if dart else (0, 0)
                landed = move.segment, move.segment.points, *scored, move.x, move.y
                writer.writerow((*about, *place, *thrower, *landed, counted))
            place = match.set, match.leg, match.game.round

    return write


def _text(typed: str) -> str:
    """A spreadsheet would run a name that looks like a formula."""
    return f"'{typed}" if typed.startswith(FORMULA_STARTS) else typed
