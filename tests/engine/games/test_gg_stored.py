"""Games that 0.1.0 stored, when re-throws had no limit and any length could follow Remove."""

import json

import pytest

from boardd.engine.session.storage import restore_sheet
from boardd.plugins import GAMES
from boardd.protocol.errors import Refusal

LOCK = {"type": "action", "name": "lock"}
REMOVE = {"type": "action", "name": "use", "power_up": "remove", "dart": None}


def darts(beds):
    return [{"type": "dart", "segment": bed} for bed in beds.split()]


def measure(inches):
    return {"type": "action", "name": "measure", "inches": inches, "off_board": None}


def scores_after(kind, *entries):
    players = [{"name": "Ann"}, {"name": "Bo"}]
    start = {"game": "gg", "players": players, "options": {"input": kind}, "seed": 1}
    rows = [{"type": "start", "recorded": True, **start}, *entries]
    game = restore_sheet(GAMES, 1, enumerate(map(json.dumps, rows), 1)).match.game
    return game.score(0), game.score(1)


def test_a_game_resumes_unless_a_miss_was_thrown_again_twice():
    assert scores_after("board", *darts("T20 T20 T20 T20 MISS MISS T20 T1"), LOCK) == (2.5, 0)
    with pytest.raises(Refusal, match="no dart is due"):
        scores_after("board", *darts("T20 T20 T20 T20 T20 MISS MISS T1"), LOCK)


def test_a_game_resumes_unless_remove_lengthened_a_string():
    before = [measure(5), LOCK, measure(40), LOCK, measure(5), LOCK, measure(10), REMOVE]
    assert scores_after("entered", *before, measure(8), LOCK) == (10, 48)
    with pytest.raises(Refusal, match="cannot lengthen"):
        scores_after("entered", *before, measure(12), LOCK)
