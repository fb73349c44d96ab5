from collections import Counter

import pytest

from boardd.engine.analysis.ratings import MPR, PPR, level_of, rating_of
from boardd.engine.match.moves import ActionMove
from boardd.engine.session.entries import ByBot
from boardd.plugins import GAMES
from boardd.protocol.commands import Dart, Next
from boardd.protocol.errors import Refusal
from tests.rigs.bot_games import bot_game, career, share_of_wins
from tests.rigs.play import Play


@pytest.mark.parametrize(
    ("ppr", "mpr", "rating"),
    [
        (39.9, None, (1.99, "C")),
        (80, None, (10, "A")),
        (None, 4.25, (16, "SA")),
        (60, 2.5, (7, "B")),
        (170, 9, (18, "SA")),
    ],
)
def test_ratings_are_the_published_tables(ppr, mpr, rating):
    assert rating_of(ppr, mpr) == rating


@pytest.mark.parametrize("rating", [2, 9, 17])
@pytest.mark.parametrize(
    ("game", "average", "bounds"), [("x01", "ppr", PPR), ("cricket", "mpr", MPR)]
)
@pytest.mark.slow
def test_over_500_games_a_bot_plays_within_a_step_of_its_rating(rating, game, average, bounds):
    # Two bots play in each.
    assert abs(level_of(career(game, rating, 250)[f"{average}_80"], bounds) - (rating + 0.5)) < 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rating", [1, 10, 18])
def test_bots_finish_every_game(game, rating):
    assert bot_game(game, [rating] * 2, seed=rating).match.result()


@pytest.mark.parametrize(
    ("game", "options", "actions"),
    [
        ("football", {}, {"punt", "field_goal", "timeout", "two_point"}),
        ("gg", {"wall": 151}, {"rethrow", "remove", "times_two", "lock"}),
        ("popdarts", {"format": "board-play"}, {"instant_win"}),
    ],
)
def test_bots_use_the_declared_actions(game, options, actions):
    sheets = (bot_game(game, [3, 9 if game == "gg" else 3], seed, **options) for seed in range(30))
    taken = (
        move.action for sheet in sheets for move in sheet.moves if isinstance(move, ActionMove)
    )
    assert actions <= Counter(getattr(each, "power_up", each.name) for each in taken).keys()


def test_one_undo_takes_back_a_dart_and_the_bots_turn_that_followed():
    play = Play("x01", ["Ann", {"name": "Bot", "bot": 9}]).throw("S1 S2")
    before = play.position
    play.throw("S3")
    for move in (Next(), *[Dart(segment="T20")] * 3, Next()):
        play.apply(ByBot(move=move))
    after = play.position
    assert play.do("undo").position == before
    assert play.do("redo").position == after


def test_handicaps_by_hand():
    assert Play(
        "x01", [{"name": "Ann", "handicap": 100}, {"name": "Bo", "handicap": "-50"}]
    ).scores == [401, 551]
    marks = Play("cricket", [{"name": "Ann", "handicap": 9}, "Bo"]).each("marks")[0]
    assert list(marks.values()) == [2, 2, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("game", "player", "options", "cause"),
    [
        ("x01", {"handicap": 501}, {}, "cannot be finished"),
        ("cricket", {"handicap": 21}, {}, "0 to 20 marks"),
        ("fight", {"handicap": 1}, {}, "has no handicaps"),
        ("x01", {"handicap": "auto"}, {}, "a daemon's"),
        ("x01", {"bot": 19}, {}, "from 1 to 18"),
        ("x01", {"bot": True}, {}, "from 1 to 18"),
        ("gg", {"bot": 5}, {"input": "entered"}, "needs a board"),
    ],
)
def test_an_impossible_bot_or_handicap_is_refused(game, player, options, cause):
    with pytest.raises(Refusal, match=cause):
        Play(game, [{"name": "Ann", **player}, "Bo"], **options)


@pytest.mark.parametrize("game", ["x01", "cricket"])
@pytest.mark.parametrize("ratings", [[5, 8], [7, 15]])
@pytest.mark.slow
def test_proposed_handicaps_make_it_even(game, ratings):
    assert share_of_wins(game, ratings, 100, [0, 0]) < 0.35
    assert 0.4 <= share_of_wins(game, ratings, 400) <= 0.6
