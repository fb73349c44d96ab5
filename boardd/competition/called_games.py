"""Finds what a board has made of a competition's calls. These queries run on the journal's thread.

A board keeps nothing but its games for this. The entry that began a call's match, or gave the call
back, has a command id made of the call's token. So the two are saved together, and only once.
"""

import json
from collections import Counter
from typing import NamedTuple

from boardd.engine.competition.unplayed_legs import legs_awarded
from boardd.engine.match.sides import form_sides
from boardd.engine.session.scoresheet import Scoresheet
from boardd.journal.recovery import read_roster, restore_game
from boardd.journal.store import Store, id_key
from boardd.plugins import GAMES
from boardd.protocol.competition import Result
from boardd.protocol.events import LegEnded

GIVEN_BACK = "/given-back"


class CalledGame(NamedTuple):
    game_id: int | None  # None if the call was given back, or the game has been deleted
    is_finished: bool


def command_id(competition: str, token: str) -> str:
    return f"competition/{competition}/{token}"


def called_games(store: Store, board: str, competition: str) -> dict[str, CalledGame]:
    """Return them by token, the oldest first."""
    prefix = command_id(competition, "")
    rows = store.database.execute(
        "SELECT command_id, games.id, result NOT NULL FROM entries INDEXED BY entries_by_command"
        " LEFT JOIN games ON (games.board, games.id) = (entries.board, game)"
        "  AND (games.board, games.id) NOT IN (SELECT board, game_id FROM discarded)"
        " WHERE entries.board = ? AND command_id NOT NULL AND command_id BETWEEN ? AND ?"
        " ORDER BY first_seq",
        (board, id_key(f"{prefix}0"), id_key(f"{prefix}:")),
    )
    games = {}
    for key, game_id, is_finished in rows:
        token, is_given_back, _ = json.loads(key).removeprefix(prefix).partition(GIVEN_BACK)
        games[token] = (
            CalledGame(None, False) if is_given_back else CalledGame(game_id, bool(is_finished))
        )
    return games


def result_of(store: Store, board: str, game_id: int) -> tuple[int, Result]:
    """Return a finished game's result, after the number of the event that last changed it."""
    state = json.loads(store.result(board, game_id) or "")
    start, _, attendance = read_roster(store, board, game_id)
    # Whoever has joined the game as a further side is no entrant.
    count = len(form_sides(start.players))
    ranks = [side["rank"] for side in state["sides"][:count]]
    legs = [side["legs"] for side in state["sides"][:count]]
    if state["set"] > 1:
        won = _legs_in_all_sets(restore_game(store, GAMES, board, game_id))
        legs = [won[side] for side in range(count)]
    if (attendance.conceded or attendance.left) and count == 2 and ranks[0] != ranks[1]:
        # Otherwise giving up would cost the winner legs in the table.
        winner = ranks.index(min(ranks))
        legs[winner] = max(legs[winner], legs_awarded(start.game, start.options, legs[1 - winner]))
    return state["seq"], Result(legs=legs, ranks=ranks)


def finished_at(store: Store, board: str, game_id: int) -> float:
    """Return the time of a finished game's last change, by the wall clock."""
    seq = json.loads(store.result(board, game_id) or "")["seq"]
    return float(store.event(board, seq)["time"])


def _legs_in_all_sets(sheet: Scoresheet) -> Counter[int | None]:
    match, won = sheet.at_the_start(), Counter[int | None]()
    for move in sheet.moves:
        match.play(move)
        won.update(event.winner for event in match.take_events() if isinstance(event, LegEnded))
    return won
