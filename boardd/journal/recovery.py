"""Rebuilds games from the journal, and refuses any that would come out with another score."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from random import SystemRandom
from typing import NamedTuple

from boardd.engine.medley import MEDLEY
from boardd.engine.session.roster import Roster
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.session import Session
from boardd.engine.session.set_up import Games
from boardd.engine.session.storage import (
    NEWCOMER,
    Scores,
    ScoresDiffer,
    UnreadableEntry,
    load_attendance,
    load_player,
    load_start,
    restore_sheet,
    scores_of,
)
from boardd.journal.store import Store
from boardd.plugins import PLUGIN_FAULTS
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event
from boardd.protocol.models import Json
from boardd.protocol.state import State

log = logging.getLogger(__name__)

# Version 4 stored no scores with an unfinished game, so these fields of its events stand in.
SCORING_FIELDS = {
    "dart": ("side", "segment", "points", "marks"),
    "turn": ("side", "total"),
    "bust": ("side",),
    "call": ("side", "points"),
    "leg": ("winner",),
}


class RulesChanged(Refusal):
    """Today's rules cannot play a game to the point that it had reached."""

    def __init__(self, game_id: int, game: str, cause: str) -> None:
        super().__init__(f"game {game_id} ({game}) cannot be resumed: {cause}", "conflict")


class Restored(NamedTuple):
    session: Session
    problem: str | None  # why the unfinished game that was on the board is not there any more


def read_start(store: Store, board: str, game_id: int) -> Start:
    if not (rows := store.entries(board, game_id, limit=1)):
        raise Refusal(f"there is no game {game_id} on {board}", "invalid")
    return load_start(rows[0][1])


def read_roster(store: Store, board: str, game_id: int) -> Roster:
    start = read_start(store, board, game_id)
    try:
        rows = store.entries_with(NEWCOMER, board, game_id)
        newcomers = tuple(load_player(row[NEWCOMER]) for row in rows)
        return Roster(start, newcomers, load_attendance(_last_move(store, board, game_id)))
    except (ValueError, LookupError, TypeError):
        raise UnreadableEntry(f"the players of game {game_id} cannot be read") from None


def stored_scores(store: Store, board: str, game_id: int) -> Scores | None:
    """Return the scores that were saved with the game's last move. Version 4 saved none."""
    return _last_move(store, board, game_id).get("scores")


def _last_move(store: Store, board: str, game_id: int) -> Json:
    rows = (json.loads(row) for row in store.entries_backwards(board, game_id) if '"scores"' in row)
    return next((row for row in rows if "scores" in row), {})


def restore_game(
    store: Store, games: Games, board: str, game_id: int, between: Callable[[], None] = lambda: None
) -> Scoresheet:
    game = read_start(store, board, game_id).game
    if game not in games and game != MEDLEY:
        raise RulesChanged(game_id, game, "its plugin is not installed")
    rows, stored_events = store.entries(board, game_id), store.game_events(board, game_id)

    def check_events(seq: int, events: list[Event]) -> None:
        stored = next(row for first_seq, row in stored_events if first_seq == seq)
        if _scoring(stored) != _scoring(event.model_dump() for event in events):
            cause = f"its rules have changed, and would score event {seq} differently"
            raise RulesChanged(game_id, game, cause)

    try:
        sheet = restore_sheet(games, game_id, rows, between, check_events)
        _check_result(sheet, store.result(board, game_id))
    except (UnreadableEntry, RulesChanged, sqlite3.Error):
        raise
    except ScoresDiffer as error:
        cause = f"its rules have changed, and would make {_score(error.stored)} into "
        raise RulesChanged(game_id, game, cause + _score(error.now)) from None
    except PLUGIN_FAULTS as error:
        cause = f"its rules have changed, and cannot play it again ({error})"
        raise RulesChanged(game_id, game, cause) from None
    return sheet


def restore_session(store: Store, games: Games, board: str) -> Restored:
    head = store.head(board)
    session = Session(games, SystemRandom())
    session.seq, session.state_seq = head.seq, head.state_seq
    if last_game := store.last_game(board):
        session.last_start = read_roster(store, board, last_game).start_again(games)
    if not head.game:
        return Restored(session, None)
    try:
        session.sheet = restore_game(store, games, board, head.game)
    except RulesChanged as refusal:
        if not (result := store.result(board, head.game)):
            log.error("%s: %s", board, refusal)
            return Restored(session, str(refusal))
        log.warning("%s: %s. Its result stands, and cannot be undone", board, refusal)
        session.show_finished(State.model_validate_json(result))
    return Restored(session, None)


def _check_result(sheet: Scoresheet, result: str | None) -> None:
    match, sides = sheet.match, json.loads(result)["sides"] if result else []
    stored = [[side["score"], side["legs"], side["sets"]] for side in sides]
    if stored and stored != scores_of(match):
        raise ScoresDiffer(stored, scores_of(match))
    ranks = [side["rank"] for side in sides]
    if bool(result) != bool(match.ranks) or (ranks and ranks != match.ranks):
        cause = "its rules have changed, and would give it another result"
        raise RulesChanged(sheet.game_id, sheet.start.game, cause)


def _scoring(events: Iterable[Json]) -> list[list[object]]:
    """Leave out what a newer boardd may announce differently without changing any score."""
    return [
        [event["type"], *(event[field] for field in SCORING_FIELDS[event["type"]])]
        for event in events
        if event["type"] in SCORING_FIELDS and (event["type"] != "call" or event["points"])
    ]


def _score(scores: Sequence[Sequence[float]] | None) -> str:
    if not scores:
        return "no score"
    return " to ".join(
        f"{score:g}" + (f" ({legs} legs, {sets} sets)" if legs or sets else "")
        for score, legs, sets in scores
    )
