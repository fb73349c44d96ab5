"""The model players never choose anything in the menu by pulling their darts."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.rigs.menu_players import after_a_win, has_same_result, practising, throwing_to_choose
from tests.rigs.players import ALWAYS, KINDS, Kind

# Every pull presses its bed, and everybody presses the button twice.
HEAVY_HANDED = Kind(pull_presses=(1, 1), buttons=(ALWAYS,), presses_again=1)
HARD = {"Heavy-handed": HEAVY_HANDED} | {
    name: KINDS[name] for name in ("League", "Slow pullers", "A quick pair", "Casual")
}


@pytest.mark.parametrize("kind", HARD)
def test_fetching_the_darts_after_a_win_chooses_nothing_and_leaves_the_result(kind):
    opened = 0
    for seed in range(24):
        play, without_menu = after_a_win(HARD[kind], seed)
        assert (play.chosen, play.page) == ([], None)
        assert has_same_result(play, without_menu)
        opened += bool(play.of_type("menu"))
    assert opened >= 5


def test_a_slow_pullers_second_press_may_play_again_but_loses_nothing():
    kind = replace(KINDS["Slow pullers"], buttons=(ALWAYS,), presses_again=1, pull_presses=(0, 0))
    games = [after_a_win(kind, seed) for seed in range(24)]
    begun_again = [(play, without) for play, without in games if play.chosen]
    assert begun_again
    for play, without_menu in begun_again:
        assert play.chosen == ["Play again"]
        assert has_same_result(play.do("undo"), without_menu)


@pytest.mark.parametrize("kind", ["Heavy-handed", "Slow pullers"])
def test_pulling_the_darts_that_were_thrown_to_choose_chooses_nothing(kind):
    counts = sum((throwing_to_choose(HARD[kind], seed) for seed in range(30)), Counter())
    assert counts["own"] > 50
    assert not counts["own chose"]


def test_people_who_practise_and_press_the_button_by_habit_start_no_game():
    for seed in range(6):
        play = practising(KINDS["League"], seed)
        assert play.of_type("menu")
        assert len(play.of_type("started")) == 1
