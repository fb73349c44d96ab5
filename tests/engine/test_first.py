"""The option `first`, and how a rematch moves it on."""

import pytest

from boardd.plugins import GAMES
from tests.engine.test_matches import starters
from tests.rigs.play import DOUBLES, Play


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("first", [1, "1", " bo "])
def test_any_game_takes_a_side_or_a_name_and_a_rematch_moves_it_on(game, first):
    play = Play(game, first=first)
    assert (play.up, play.each("name"), play.state["options"]["first"]) == ("Bo", ["Ann", "Bo"], 1)
    assert play.restored().match.due.player == "Bo"
    assert [play.do("rematch").up for _ in range(2)] == ["Ann", "Bo"]
    assert play.each("name") == ["Ann", "Bo"]


@pytest.mark.parametrize("options", [{}, {"first": None}])
def test_rematches_go_round_all_the_sides(options):
    play = Play("cricket", players=3, **options)
    assert [play.do("rematch").up for _ in range(3)] == ["Bo", "Cy", "Ann"]


def test_a_game_that_began_with_a_toss_has_another():
    assert Play("football").do("rematch").detail["play"] == "toss"


def test_a_round_ends_with_the_side_before_the_first():
    play = Play("count-up", players=3, first="Cy", round_limit=1).throw("S1 next S2 next S3 next")
    assert (play.phase, play.scores) == ("finished", [2, 3, 1])


def test_legs_and_sets_move_on_from_the_first():
    play = Play("x01", players=3, start=20, legs=2, sets=2, first="Cy")
    assert starters(play, [0, 0, 1, 1, 2]) == "Cy Ann Ann Bo Bo"
    play = Play("x01", players=DOUBLES, start=20, legs=5, first="blue")
    assert starters(play, [0] * 5) == "Bo Cy Di Ann Bo"


def test_a_named_player_leads_the_team_and_the_sides_keep_their_order():
    play = Play("x01", players=DOUBLES, first="Di")
    assert play.each("players") == [["Ann", "Cy"], ["Di", "Bo"]]
    assert [play.up, *(play.throw("next").up for _ in range(3))] == ["Di", "Ann", "Bo", "Cy"]
    assert play.restored().match.game.sides[1].players == ("Di", "Bo")


@pytest.mark.parametrize(("first", "cause"), [(2, "0 to 1"), ("Cy", "is called 'Cy'")])
def test_a_first_who_is_not_playing_is_refused(first, cause):
    start = {"game": "x01", "players": ["Ann", "Bo"], "options": {"First": first}}
    assert cause in Play("x01").refused("start", **start)
