"""Which darts count as tries at a checkout, and which games count for a rating."""

import pytest

from boardd.engine.analysis.rated_games import why_unrated
from boardd.engine.analysis.ratings import PPR, level_of, spread_of, with_split_bull
from boardd.engine.analysis.review import checkouts_by_out_rule
from boardd.engine.games.x01 import X01
from boardd.plugins import GAMES
from tests.rigs.bot_games import career, figures_of
from tests.rigs.play import DOUBLES, Play


def checkouts(play, name="Ann"):
    return checkouts_by_out_rule(figures_of(play.session.sheet)[name])


@pytest.mark.parametrize(
    ("out", "start", "darts", "hits", "tries"),
    [
        ("double", 50, "S10 D20", 1, 1),
        ("double", 50, "S18 MISS D16", 1, 2),
        ("double", 50, "S15 S3 D16", 1, 1),  # a set-up dart that strayed
        ("double", 50, "DB", 1, 1),
        ("double", 50, "SB S9 D8", 1, 2),
        ("double", 90, "S20 S20 S18", 0, 0),  # the last dart sets up the next turn
        ("double", 90, "S20 S20 S3", 0, 1),
        ("double", 40, "S20 S10 D5", 1, 3),
        ("double", 40, "T20", 0, 1),
        ("double", 39, "S7 D16", 1, 1),
        ("master", 57, "S17 D20", 1, 1),
        ("master", 57, "T19", 1, 1),
        ("master", 3, "S1 D1", 1, 1),
        ("master", 36, "S18 D9", 1, 2),
        ("straight", 33, "S13 S20", 1, 1),
        ("straight", 60, "S20 S20 S20", 1, 1),
        ("straight", 40, "MISS D20", 1, 2),
        ("straight", 25, "S5 S20", 1, 1),
        ("straight", 25, "DB", 0, 1),
        ("straight", 20, "S1 S19", 1, 2),
    ],
)
def test_a_set_up_dart_is_no_try_at_a_checkout(out, start, darts, hits, tries):
    play = Play("x01", start=start, out=out, bull="split").throw(darts)
    found = [(each["out"], each["hits"], each["tries"]) for each in checkouts(play)]
    assert found == [(out, hits, tries)] * bool(tries)


def test_a_dart_that_could_not_have_opened_the_leg_is_no_try():
    play = Play("x01", start=5, **{"in": "double"}).throw("S5 D2 S1")
    assert checkouts(play) == [{"out": "straight", "hits": 1, "tries": 1, "percent": 100}]


def test_a_frozen_player_is_not_trying_to_finish():
    play = Play("x01", DOUBLES, start=50, freeze=True)
    play.throw("S20 S10 S1 S20 S20 S9 MISS MISS MISS S20 S20 S9")
    before = checkouts(play)
    assert play.each("frozen")[0][0]
    assert checkouts(play.throw("S1 S1 S1")) == before


def test_a_plugin_with_only_hints_has_one_checkout_rate(monkeypatch):
    monkeypatch.setattr(X01, "checkout_chance", lambda _: None)
    figures = figures_of(Play("x01", start=20).throw("S1 S19").session.sheet)["Ann"]
    assert (figures["checkouts"], figures["checkout_tries"]) == (1, 2)


@pytest.mark.parametrize(
    ("game", "options", "sides", "handicap", "reason"),
    [
        ("x01", {}, 2, 0, None),
        ("x01", {"start": 301, "round_limit": 10, "legs": 3}, 1, 120, None),
        ("x01", {"start": 301}, 2, -100, None),
        ("x01", {"start": 40}, 1, 0, "from 40"),
        ("x01", {"start": 300}, 2, 0, "from 300"),
        ("x01", {"start": 301}, 2, 121, "large handicap"),
        ("x01", {"in": "double"}, 2, 0, "double in"),
        ("x01", {"out": "master"}, 2, 0, "master out"),
        ("x01", {"out": "double", "bull": "split"}, 2, 0, "double out, split bull"),
        ("x01", {"round_limit": 9}, 2, 0, "few rounds"),
        ("cricket", {}, 2, 14, None),
        ("cricket", {"overkill": 200, "round_limit": 20}, 4, 0, None),
        ("cricket", {}, 1, 0, "no opponent"),
        ("cricket", {}, 2, 15, "large handicap"),
        ("cricket", {"variant": "cut-throat"}, 3, 0, "cut-throat"),
        ("cricket", {"variant": "no-score"}, 2, 0, "no-score"),
        ("cricket", {"overkill": 20}, 2, 0, "low overkill"),
        ("cricket", {"round_limit": 1}, 2, 0, "few rounds"),
        ("count-up", {}, 2, 0, "not X01 or Cricket"),
    ],
)
def test_only_games_that_are_alike_are_rated(game, options, sides, handicap, reason):
    stored = GAMES[game].options_model(**options).model_dump(mode="json")
    assert why_unrated(game, stored, sides, handicap) == reason


@pytest.mark.parametrize("rating", [4, 9, 16])
def test_a_rated_arm_plays_a_split_bull_at_the_level_that_is_allowed_for(rating):
    ppr = career("x01", 1, 40, spread=spread_of(rating, "bull"), bull="split")["ppr_80"]
    assert level_of(ppr, PPR) == pytest.approx(with_split_bull(rating + 0.5), abs=0.7)
