"""Kicking is worth it sometimes, and bots know when."""

import pytest

from tests.bench.kicks import worth_of_choices
from tests.engine.games.test_football import ON_FOURTH, Football


@pytest.mark.parametrize(
    ("spread", "beds", "best"),
    [
        (25, "standard", ["down", "down"]),
        (60, "standard", ["field_goal", "punt"]),
        (25, "hard", ["field_goal", "punt"]),
    ],
)
def test_the_best_last_down_from_30_and_80_yards_depends_on_the_arm(spread, beds, best):
    worth = worth_of_choices(spread, beds)
    assert [max(worth[to_go], key=worth[to_go].get) for to_go in (30, 80)] == best


def choice_of(play):
    match = play.session.sheet.match
    action = (match.after_takeout() if match.phase == "takeout" else match.game).bot_choice()
    return action and action.name


def test_a_bot_that_moves_the_ball_throws_on_the_last_down_and_one_that_cannot_kicks():
    assert choice_of(Football().gain(40, 60, 70).throw(ON_FOURTH)) is None
    play = Football()
    for line in (40, 60, 70):
        play.throw(ON_FOURTH).gain(line)
    assert choice_of(play.throw("MISS MISS")) is None
    assert choice_of(play.throw("MISS")) == "field_goal"
    assert choice_of(Football(layout="hard").throw(ON_FOURTH)) == "punt"


@pytest.mark.parametrize(
    ("quarter", "to_go", "lead", "choice"),
    [
        (1, 30, 0, None),
        (2, 30, 0, "field_goal"),
        (2, 20, 0, None),
        (2, 60, 0, None),
        (4, 20, -2, "field_goal"),
        (4, 30, -4, None),
    ],
)
def test_a_bot_kicks_on_a_halfs_last_step_if_three_points_help(quarter, to_go, lead, choice):
    play = Football()
    game = play.session.sheet.match.game
    game.round, game.clock, game.ball, game.points = quarter, 1, 100 - to_go, [7 + lead, 7]
    assert choice_of(play) == choice


def test_a_bot_punts_short_of_a_touchback():
    assert Football().gain(40, 60, 70).throw(ON_FOURTH).act("punt").targets == [("S7", "punt")]
