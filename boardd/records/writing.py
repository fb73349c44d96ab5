"""Putting finished games into the records."""

import json
import time
from itertools import count
from typing import NamedTuple

from boardd.engine.analysis.review import Reviewer, moments_of, report
from boardd.engine.session.scoresheet import Games
from boardd.journal.recovery import restore_game
from boardd.journal.store import Store
from boardd.protocol.models import Json, name_key
from boardd.records.people import present_name

# Giving way takes as long as three steps of a game.
STEPS_AT_A_TIME = 6
_steps = count()


class Unrecorded(NamedTuple):
    board: str
    game_id: int
    row: int  # changes if the game does


class Review(NamedTuple):
    game: str
    time: float
    summary: Json
    plays: list[Json]


def unrecorded(store: Store, limit: int) -> list[Unrecorded]:
    rows = store.database.execute(
        "SELECT board, id, last_seq FROM games INDEXED BY games_to_record"
        " WHERE result NOT NULL AND NOT recorded LIMIT ?",
        (limit,),
    )
    return [Unrecorded(*row) for row in rows]


def review(store: Store, games: Games, game: Unrecorded) -> Review | None:
    """Only reads. None for a game that stays out of the records."""
    sheet = restore_game(store, games, game.board, game.game_id, let_others_run)
    match, start = sheet.match, sheet.start
    if not start.recorded or not (result := match.result()):
        return None
    reviewer = Reviewer(sheet)
    for moment in moments_of(sheet):
        reviewer.see(moment)
        let_others_run()
    figures, sides = reviewer.sum_up(), match.game.sides
    is_contest = len(sides) > 1 and not sheet.bots
    plays = [
        {
            "name": name,
            "side": index,
            "rank": result.ranks[index] if is_contest else None,
            "best_turn": reviewer.best_turns[name],
            "figures": +figures[name]
            | {
                "games": 1,
                "contests": int(is_contest),
                "wins": int(is_contest and result.winner == index),
            },
        }
        for index, side in enumerate(sides)
        for name in side.players
        if name not in sheet.bots
    ]
    summary = {
        "winner": result.winner,
        "sides": [
            {
                "name": side.name,
                "score": match.game.score(index),
                "stats": {name: report(type(match.game), figures[name]) for name in side.players},
            }
            for index, side in enumerate(sides)
        ],
    }
    return Review(start.game, store.started_at(game.board, game.game_id), summary, plays)


def let_others_run() -> None:
    """Or the event loop would wait 5 ms for the interpreter at each step of a dart."""
    if next(_steps) % STEPS_AT_A_TIME == 0:
        time.sleep(0)


def record(store: Store, reviews: list[tuple[Unrecorded, Review | None]]) -> None:
    database = store.database
    with store.transaction():
        for game, reviewed in reviews:
            is_unchanged = database.execute(
                "UPDATE games SET recorded = 1 WHERE board = ? AND id = ? AND last_seq IS ?"
                " AND result NOT NULL AND NOT recorded",
                game,
            ).rowcount
            if not is_unchanged or not reviewed:
                continue
            plays = [
                play | {"name": name, "player": name_key(name)}
                for play in reviewed.plays
                if (name := present_name(store, game.board, game.game_id, play["name"]))
            ]
            if not plays:
                continue
            match = database.execute(
                "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?)",
                (*game[:2], reviewed.game, reviewed.time, json.dumps(reviewed.summary)),
            ).lastrowid
            for play in plays:
                row = play | {
                    "match": match,
                    "game": reviewed.game,
                    "figures": json.dumps(play["figures"]),
                }
                database.execute("INSERT OR IGNORE INTO players VALUES (:player, :name)", row)
                database.execute(
                    "INSERT INTO plays"
                    " VALUES (:match, :player, :game, :side, :rank, :best_turn, :figures)",
                    row,
                )
