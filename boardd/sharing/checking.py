"""Checks a received record for all that history, careers, replays and exports will need of it."""

import json
import re
import time
import zlib
from collections.abc import Iterable, Mapping, Sized

from pydantic import TypeAdapter

from boardd.protocol.models import Name
from boardd.protocol.record import (
    PLACEHOLDER,
    Formula,
    MatchRecord,
    placeholder,
    with_names,
    with_names_in_json,
)
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.state import State
from boardd.protocol.topics import TopicLevel
from boardd.records.filing import summary_of
from boardd.records.seats import seats_in
from boardd.sharing.answers import LARGEST_RECORD_BYTES

LARGEST_UNPACKED_BYTES = 4 * 1024 * 1024
# A replay unpacks to some 40 times its stored size.
MOST_REPLAY_GROWTH = 1000
# Within these, no career's sum overflows, nor any ratio of two sums.
SMALLEST_FIGURE, LARGEST_FIGURE = 1e-9, 1e15
# This is in the year 5138. A page cannot show every date.
LATEST_TIME = 1e11
LONGEST_TEXT = 4096
STATES_AT_A_TIME = 4
BEDS = frozenset(SEGMENTS)
RECORD_ID = re.compile("[0-9a-f]{32}")
BOARD: TypeAdapter[str] = TypeAdapter(TopicLevel)
NAME: TypeAdapter[str] = TypeAdapter(Name)


def checked_record(stored: bytes, seats: list[str | None]) -> MatchRecord:
    """Return the record, or raise an error that says what is wrong with it."""
    _require(len(stored) <= LARGEST_RECORD_BYTES, "it is too large")
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(stored, LARGEST_UNPACKED_BYTES)
    _require(unpacker.eof, "it is cut short or too large")
    record = MatchRecord.model_validate_json(text)
    _require(RECORD_ID.fullmatch(record.id), "its id is not 32 hexadecimal digits")
    _require(BOARD.validate_python(record.board) == record.board, "no board can have that name")
    _require(all(0 < n < 2**53 for n in (record.game_id, record.revision)), "a number is too large")
    _require(abs(record.started) < LATEST_TIME, "its time is not a date")
    _require(record.recorded, "it is not a recorded match")
    _check_people(record, seats)
    _check_figures(record)
    _check_indexes([dart.player for dart in record.darts], record.players)
    json.loads(with_names_in_json(json.dumps(summary_of(record)), ["x"] * len(seats)))
    _check_replay(record, MOST_REPLAY_GROWTH * len(stored))
    return record


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _check_indexes(indexes: Iterable[int | None], into: Sized) -> None:
    allowed = {None, *range(len(into))}
    _require(allowed.issuperset(indexes), "it names a side or a player that it does not have")


def _check_people(record: MatchRecord, seats: list[str | None]) -> None:
    _require(record.players, "it has no players")
    _check_indexes([record.winner, *(player.side for player in record.players)], record.sides)
    _check_indexes([player.replaced for player in record.players], record.players)
    _check_indexes(seats_in(record), seats)
    for number, (player, seat) in enumerate(zip(record.players, seats_in(record), strict=True)):
        is_hidden = player.name == placeholder(number)
        _require(is_hidden or not seats[seat], "a player's name is in it")
        _require(not (player.id or player.deleted), "a player's id is in it")
    for name in (*(each.name for each in record.players), *(each.name for each in record.sides)):
        _check_indexes(map(int, PLACEHOLDER.findall(name)), record.players)
        shown = with_names(name, ["x"] * len(record.players))
        _require(len(shown) <= LONGEST_TEXT and "\x1f" not in shown, "a name cannot be shown")
    for leg in record.legs:
        _check_indexes([each.player for each in leg.players], record.players)
        _check_indexes([leg.winner], record.sides)
        _check_indexes([record.players[each.player].side for each in leg.players], leg.sides)


def _check_figures(record: MatchRecord) -> None:
    _check_game(record.game, record.formulas)
    for side in record.sides:
        _check_numbers([side.score or 0, side.rank or 0, side.handicap, side.legs, side.sets])
    for player in record.players:
        _check_player(player.figures, [player.best_turn, player.bot or 0, *player.stats.values()])
    for leg in record.legs:
        _check_game(leg.game, leg.formulas)
        _check_numbers(side.score or 0 for side in leg.sides)
        for why in filter(None, (side.unrated for side in leg.sides)):
            _require(why.isprintable() and len(why) <= LONGEST_TEXT, "a reason cannot be shown")
        for own in leg.players:
            _check_player(own.figures, [own.best_turn, *own.stats.values()])


def _check_game(game: str, formulas: Mapping[str, Formula]) -> None:
    _require(NAME.validate_python(game) == game, "no game can have that name")
    _check_numbers(formula.factor for formula in formulas.values())


def _check_player(figures: Mapping[str, float], others: list[float]) -> None:
    _check_numbers([*figures.values(), *others])
    for name, total in figures.items():
        kind, _, bed = name.partition(":")
        _require(name.isprintable() and len(name) <= LONGEST_TEXT, "a figure has no plain name")
        if kind in ("bed", "aimed", "darts_80", "games"):
            _require(isinstance(total, int) and total >= 0, f"{kind} is not a count")
        _require(kind not in ("bed", "aimed") or bed in BEDS, "a figure is of an unknown bed")


def _check_numbers(numbers: Iterable[float]) -> None:
    are_usual = (not each or SMALLEST_FIGURE <= abs(each) <= LARGEST_FIGURE for each in numbers)
    _require(all(are_usual), "a figure is out of range")


def _check_replay(record: MatchRecord, most_bytes: int) -> None:
    players = [player.model_copy(update={"name": "x"}) for player in record.players]
    for number, text in enumerate(record.model_copy(update={"players": players}).states()):
        _require((most_bytes := most_bytes - len(text)) > 0, "its replay is too large")
        state = State.model_validate_json(text)
        throwers = (state.turn, state.turn.next) if state.turn else ()
        _check_indexes([state.winner, *(each.side for each in throwers if each)], state.sides)
        if not number % STATES_AT_A_TIME:
            # On a thread, this lets the event loop run.
            time.sleep(0)
